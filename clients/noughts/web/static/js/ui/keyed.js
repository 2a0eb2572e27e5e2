/** A list whose items may change while it is being read. */

const CONTROL = "a, button, input";

/**
 * Makes a function that shows items in `parent`. One that has not changed keeps its element, so the
 * focus, the scroll position and an open drop-down list stay as they are.
 * @template {{name: string}} T
 * @param {Element} parent
 * @param {(item: T) => Element} build
 */
export function keyedList(parent, build) {
  /** @type {Map<string, {drawn: string, element: Element}>} */
  let shown = new Map();

  return (/** @type {T[]} */ items) => {
    const before = shown;
    const focused = [...before].find(([, { element }]) => element.contains(document.activeElement));
    shown = new Map(
      items.map((item) => {
        const [drawn, old] = [JSON.stringify(item), before.get(item.name)];
        return [item.name, old?.drawn === drawn ? old : { drawn, element: build(item) }];
      }),
    );
    for (const [name, old] of before) if (shown.get(name) !== old) old.element.remove();
    const elements = [...shown.values()].map(({ element }) => element);
    for (const [n, element] of elements.entries()) {
      if (parent.children[n] !== element) parent.insertBefore(element, parent.children[n] ?? null);
    }
    if (focused && !parent.contains(document.activeElement)) {
      const place = Math.min([...before.keys()].indexOf(focused[0]), elements.length - 1);
      const heir = shown.get(focused[0])?.element ?? elements[place];
      const control = heir?.matches(CONTROL) ? heir : heir?.querySelector(CONTROL);
      if (control instanceof HTMLElement) control.focus({ preventScroll: true });
    }
  };
}
