"""Which of a variant's own names its plugin ever reads, judged from the source."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator, Sequence

_ALSO_ELSEWHERE = {"play", "winner", "rows", "size", "shape"}
"""Boards, outcomes and arrays have these too, so it matters whose attribute is read."""
_A_VARIANT = re.compile(r"self|cls|super\(\)|type\(self\)|.*(variant|rules|game|__class__)|v", re.I)


def unused(names: Sequence[str], classes: Sequence[type]) -> list[str]:
    """Those that are read nowhere, or only in methods that are unused themselves.

    If the source cannot be read, nothing is known to be unused.
    """
    if not names:
        return []
    class_names = {cls.__name__ for cls in classes}
    try:
        trees = [ast.parse(source) for source in _sources(classes)]
    except (OSError, TypeError, SyntaxError):
        return []
    reads = {read for tree in trees for read in _reads(tree, class_names, None, False)}
    left = set(names)
    while used := {name for method, name in reads if name in left and method not in left}:
        left -= used
    return [name for name in names if name in left]


def _sources(classes: Sequence[type]) -> Iterator[str]:
    """Of the classes' modules, and of all that is loaded from the same packages."""
    homes = {cls.__module__ for cls in classes} - sys.stdlib_module_names
    packages = {name.partition(".")[0] for name in homes} - sys.stdlib_module_names
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in packages:
            try:
                yield inspect.getsource(module)
            except (OSError, TypeError):  # An empty file, or a compiled one.
                if name in homes:
                    raise


def _reads(
    node: ast.AST, classes: set[str], method: str | None, in_class: bool
) -> Iterator[tuple[str | None, str]]:
    """Each name that is read, after the method of `classes` in which that happens, if any."""
    match node:
        case ast.ClassDef():
            in_class = node.name in classes
        case ast.FunctionDef(name=name) if in_class:
            # Its decorators and defaults are worked out in the body of the class.
            for part in (*node.decorator_list, node.args):
                yield from _reads(part, classes, None, True)
            method, in_class = name, False
        case ast.Name(id=name, ctx=ast.Load()) if in_class:
            yield None, name
        case ast.Constant(value=str(name)):  # as for getattr()
            yield method, name
        case ast.Attribute(value=owner, attr=name, ctx=ast.Load()):
            whose = ast.unparse(owner) if name in _ALSO_ELSEWHERE else "self"
            if _A_VARIANT.fullmatch(whose) or whose.removesuffix("()") in classes:
                yield method, name
    for child in ast.iter_child_nodes(node):
        yield from _reads(child, classes, method, in_class)
