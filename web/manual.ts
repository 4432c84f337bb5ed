// Turns the pages of docs/ that a user of the playground needs into markup.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { Marked, Renderer } from "marked";

const PAGES = ["playground", "tutorial", "logs", "village", "plans", "solve", "advice", "reference", "sharing", "limits", "ja/README"];

/** A heading's anchor, as GitHub makes it. */
function slug(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-");
}

function markup(name: string, text: string): string {
  const marked = new Marked({
    renderer: {
      heading({ tokens, depth, text }) {
        const tag = `h${depth + 1}`;
        return `<${tag} id="manual-${slug(text)}">${this.parser.parseInline(tokens)}</${tag}>`;
      },
      // A link to a page that is not here stays as its words.
      link({ href, tokens }) {
        const [path = "", anchor = ""] = href.split("#");
        const page = path ? posix.join(posix.dirname(name), path).replace(/\.md$/, "") : name;
        const words = this.parser.parseInline(tokens);
        return PAGES.includes(page) ? `<a href="#" data-page="${page}" data-anchor="${anchor}">${words}</a>` : words;
      },
      table(table) {
        return `<div class="scroll">${Renderer.prototype.table.call(this, table)}</div>`;
      },
      image: () => "",
    },
  });
  return marked.parse(text, { async: false });
}

export function manual(): string {
  const pages = PAGES.map((name) => {
    const text = readFileSync(`../docs/${name}.md`, "utf8");
    const title = /^# (.*)/.exec(text)?.[1] ?? name;
    return { name, title, lang: name.startsWith("ja/") ? "ja" : "en", html: markup(name, text) };
  });
  return JSON.stringify(pages);
}
