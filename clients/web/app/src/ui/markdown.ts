import { Marked } from "marked";

const WEB_ADDRESS = /^https?:\/\//i;
/** It has no scheme or host, and does not leave its folder. */
const NEIGHBOUR = /^(?!.*\.\.)[\w.-][\w ./-]*$/;

/**
 * A rules page as HTML that is safe whoever wrote it: its own HTML stays text, its links lead only
 * to the web, and its pictures come only from under `base`.
 */
export function rulesHtml(markdown: string, base = "/"): string {
  const marked = new Marked({
    tokenizer: { html: () => undefined, tag: () => undefined },
    walkTokens(token) {
      // The page around it has the first heading.
      if (token.type === "heading") token.depth = Math.max(token.depth, 2);
      if (token.type === "image") token.href = NEIGHBOUR.test(token.href) ? base + token.href : "";
    },
    renderer: {
      link({ href, tokens }) {
        return WEB_ADDRESS.test(href) ? false : this.parser.parseInline(tokens);
      },
    },
  });
  return marked
    .parse(markdown.replace(/^\s*# .*/, ""), { async: false })
    .replaceAll("<a href", '<a target="_blank" rel="noopener" href')
    .replaceAll("<table>", '<div class="scroller" tabindex="0"><table>')
    .replaceAll("</table>", "</table></div>")
    .replaceAll("<pre>", '<pre class="scroller" tabindex="0">');
}
