// The manual, which the build turns from docs/ into markup.
import { button, byId, fill } from "./browser";
import type { Desk } from "./desk";
import { showDraft } from "./navigation";
import { currentScreen, onScreen } from "./screens";
import { currentLang, say, worded } from "./words";

/** JSON: each page's name, title, language and markup. */
declare const MANUAL: string;

interface Page {
  name: string;
  title: string;
  lang: string;
  html: string;
}

export function offerManual(desk: Desk): void {
  const pages = JSON.parse(MANUAL) as Page[];
  const [menu, article] = [byId("chapter", HTMLSelectElement), byId("article", HTMLElement)];
  const show = (page: Page | undefined, anchor = ""): void => {
    if (!page) return;
    Object.assign(article, { innerHTML: page.html, lang: page.lang });
    menu.value = page.name;
    for (const code of article.querySelectorAll("code.language-wolf")) {
      const open = (): void => {
        desk.openText(say("manual"), code.textContent);
        showDraft(desk);
      };
      code.parentElement?.after(worded(button("", open, { className: "try" }), "try"));
    }
    (document.getElementById(`manual-${anchor}`) ?? menu).scrollIntoView({ block: anchor ? "start" : "end" });
  };
  const named = (name: string | undefined): Page | undefined => pages.find((page) => page.name === name);

  fill(menu, ...pages.map(({ name, title }) => new Option(title, name)));
  menu.onchange = () => show(named(menu.value));
  // The address's fragment is for scenarios, so a link within the manual leaves it alone.
  article.onclick = (event) => {
    const link = event.target instanceof Element ? event.target.closest<HTMLElement>("a[data-page]") : null;
    if (!link) return;
    event.preventDefault();
    show(named(link.dataset.page), link.dataset.anchor);
  };
  onScreen(() => {
    if (currentScreen() === "manual" && !article.hasChildNodes()) show(pages.find(({ lang }) => lang === currentLang()));
  });
}
