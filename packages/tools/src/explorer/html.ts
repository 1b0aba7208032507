import { createHash } from "node:crypto";
import type { Report } from "./report";

/** The bundled files of `page/`. */
export interface Assets {
  readonly script: string;
  readonly style: string;
}

/** What the file holds until the run is over. */
export const UNFINISHED_PAGE = `<!doctype html>
<title>Perigord explorer</title>
<p>This run has not ended yet, or its process was stopped before it could write this page.
`;

/**
 * The guest's text is only in the JSON, where no `<` is left to end the element. The policy lets
 * nothing run but this script, and lets nothing be fetched.
 */
export function renderPage(report: Report, { script, style }: Assets): string {
  const data = JSON.stringify(report).replaceAll("<", "\\u003c");
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Perigord explorer</title>
<style>${style}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="report">${data}</script>
<script>${script}</script>
</html>
`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}
