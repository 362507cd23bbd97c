/** Long enough for a browser that asks where to save before it reads. */
const KEPT_MS = 60_000;

/** Hands the person a file that the page made. */
export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}
