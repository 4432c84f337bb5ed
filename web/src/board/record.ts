// Claims, results and deaths, day by day.
import { button, byId, type Child, fill, make } from "../browser";
import { say } from "../words";
import { mark } from "./marks";
import { type State, titleOf, tollOf } from "./state";

export function showRecord(state: State, goToDay: (day: number) => void): void {
  const used = [...state.reports, ...state.tolls].map(({ day }) => day);
  const first = Math.min(state.day, ...used);
  const days = Array.from({ length: Math.max(state.day, ...used) - first + 1 }, (_, index) => first + index);
  const row = (heading: Child[], cell: (day: number) => Child[]): HTMLElement =>
    make("tr", {}, make("th", { scope: "row" }, ...heading), ...days.map((day) => make("td", {}, ...cell(day))));

  const claimants = [...state.seats.entries()].filter(([, { claim }]) => claim);
  claimants.sort(([, one], [, other]) => rank(state, one.claim) - rank(state, other.claim));
  const claims = claimants.map(([index, { title, claim }]) =>
    row([title, make("small", {}, claim)], (day) =>
      state.reports
        .filter((report) => report.by === index && report.day === day)
        .map(({ deed, target }) => make("div", {}, mark(deed), titleOf(state, target))),
    ),
  );
  const deaths = [true, false].map((atNight) =>
    row([say(atNight ? "died" : "lynched")], (day) => {
      const toll = tollOf(state, day, atNight);
      if (toll?.deaths.length === 0) return [say("nobody")];
      return toll?.deaths.map(({ seat }) => make("div", {}, titleOf(state, seat))) ?? [];
    }),
  );

  const titles = days.map((day) => {
    const title = say("dayColumn", String(day));
    const hasLynch = !!tollOf(state, day, false);
    return make("th", { scope: "col" }, hasLynch ? button(title, () => goToDay(day), { title: say("toDay", String(day)) }) : title);
  });
  const head = make("thead", {}, make("tr", {}, make("td"), ...titles));
  byId("record", HTMLElement).hidden = claims.length + state.tolls.length === 0;
  fill(byId("record-table", HTMLElement), head, make("tbody", {}, ...claims, ...deaths));
}

/** Rivals for a role stand together, in the order of the roster. */
function rank({ roles }: State, claim: string | null): number {
  const place = roles.findIndex((role) => role.startsWith(claim ?? ""));
  return place < 0 ? roles.length : place;
}
