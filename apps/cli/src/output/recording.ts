// A browser session as one page that a person can step through. It has no script and loads nothing.
import type { BrowserStep } from "@quorate/protocol";
import { html, raw } from "hono/html";
import { neutralize } from "./terminal.ts";

const STYLE = `
body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
section { min-height: 100vh; border-top: 1px solid #ccc }
nav { float: right; margin-top: 1.3rem }
img { width: 100%; outline: 1px solid #ccc }
pre { white-space: pre-wrap }`;

const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

function outputOf(step: BrowserStep | undefined): Record<string, unknown> {
  return step?.observation.ok ? Object(step.observation.output) : {};
}

/** What the lobe did. An element is named as the step before showed it. */
function captionOf({ input }: BrowserStep, before: readonly BrowserStep[]): string {
  const { action, url, ref, text } = Object(input);
  const lines = before.toReversed().flatMap((step) => String(outputOf(step).content).split("\n"));
  const element =
    lines.find((line) => line.includes(`[ref=${ref}]`))?.replace(/^\s*- | \[ref=.*$/g, "") ?? ref;
  if (action === "open") return `open ${url}`;
  if (action === "type") return `type ${JSON.stringify(text)} into ${element}`;
  return action === "click" ? `click ${element}` : String(action);
}

function sectionOf(step: BrowserStep, index: number, steps: readonly BrowserStep[]) {
  const { observation, frame } = step;
  const { url, content, events = [], wallet } = outputOf(step);
  const notes = [url, events, wallet, !observation.ok && observation.message].flat().filter(Boolean);
  const number = index + 1;
  return html`<section id="step-${number}">
<nav>${number > 1 && html`<a href="#step-${number - 1}">Back</a>`}
${number < steps.length && html`<a href="#step-${number + 1}">Next</a>`}</nav>
<h2>${number}. At ${(frame.ms / 1_000).toFixed(1)} s: ${neutralize(captionOf(step, steps.slice(0, index)))}</h2>
${notes.map((note) => html`<p>${neutralize(String(note))}</p>`)}
${frame.picture ? html`<img alt="The window after this step" src="data:image/webp;base64,${frame.picture}">` : html`<p>The page gave no picture.</p>`}
${content !== undefined && html`<details><summary>What the lobe was shown</summary><pre>${String(content).split("\n").map(neutralize).join("\n")}</pre></details>`}
</section>`;
}

export function recordingPage(
  title: string,
  facts: readonly string[],
  steps: readonly BrowserStep[],
): string {
  return String(html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<h1>${title}</h1>
${facts.map((fact) => html`<p>${fact}</p>`)}
${steps.map(sectionOf)}
</html>
`);
}
