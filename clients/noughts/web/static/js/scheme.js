// A blocking script, so that a chosen colour scheme applies before the first paint.
try {
  document.documentElement.dataset.scheme = localStorage.getItem("noughts.scheme") ?? "system";
} catch {
  // Storage is blocked, so the system's scheme applies.
}
