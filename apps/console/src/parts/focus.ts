/**
 * When the element that has the focus leaves the page, a browser drops the focus to the body, and a keyboard or a
 * screen reader starts from the top again. This hands it to the nearest part round it that is still there.
 */
export function keepFocus(root: HTMLElement): void {
  let path: HTMLElement[] = [];
  root.addEventListener("focusin", (event) => {
    path = event.composedPath().filter((it) => it instanceof HTMLElement);
  });
  new MutationObserver(() => {
    if (path[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const heir =
      path.find((it) => it.isConnected && it.matches("section, main")) ?? root.querySelector("main");
    if (!heir) return;
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
