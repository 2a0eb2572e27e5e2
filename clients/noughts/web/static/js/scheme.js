// A blocking script, so that a chosen colour scheme applies before the first paint.
// It can import nothing. Keep in step with `recall` in saved.js.
try {
  const prefix = document.querySelector("meta[name=base-path]")?.getAttribute("content");
  const own = prefix ? localStorage.getItem(`noughts${prefix}/.scheme`) : null;
  document.documentElement.dataset.scheme =
    own ?? localStorage.getItem("noughts.scheme") ?? "system";
} catch {
  // Storage is blocked, so the system's scheme applies.
}
