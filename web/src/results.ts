// Shows one run's answers and problems as they come.
import { button, byId, fill, make } from "./browser";
import type { Editor } from "./editor";
import type { Ending, Job, Problem, Report, Run } from "./messages";
import { problemCard } from "./problems";
import { say, worded } from "./words";

/** With this many answers or more, a list of them stands above. */
const FEWEST_LISTED = 4;

export class Results {
  readonly problems: Problem[] = [];
  private readonly answers = byId("answers", HTMLElement);
  private readonly contents = byId("contents", HTMLDetailsElement);
  private readonly entries = byId("entries", HTMLElement);
  private readonly status = byId("status", HTMLElement);
  private readonly stop = byId("stop", HTMLButtonElement);
  /** How far the question under way has come. */
  private reached = "";

  constructor(
    private readonly job: Job & Run,
    private readonly editor: Editor,
  ) {
    // A run that saves meets the same problems again.
    if (job.isSaved) for (const card of this.answers.querySelectorAll(".problem")) card.remove();
    else Results.clear();
    this.stop.disabled = false;
    this.status.dataset.state = "running";
    worded(this.status, "running");
  }

  static clear(): void {
    for (const id of ["answers", "entries"]) fill(byId(id, HTMLElement));
    byId("contents", HTMLElement).hidden = true;
  }

  show(report: Report): void {
    switch (report.kind) {
      case "answer":
        this.reached = "";
        if (!this.job.isSaved) this.answer(report.painted);
        break;
      case "problem":
        this.problem(report);
        break;
      case "progress":
        this.reached = report.doing;
        this.status.textContent = `${say("running")} ${report.doing}`;
        break;
      case "end":
        this.end(report.ending);
    }
  }

  private answer(painted: string): void {
    if (this.job.format !== "html") {
      const plain = this.answers.querySelector(".plain:last-child");
      (plain ?? this.answers.appendChild(make("pre", { className: "plain" }))).append(painted);
      return;
    }
    // The engine escapes all of the user's text.
    this.answers.insertAdjacentHTML("beforeend", painted);
    const answer = this.answers.lastElementChild;
    const [title, result] = ["h2", ".result"].map((part) => answer?.querySelector(part)?.textContent);
    const entry = button(make("span", {}, title), () => answer?.scrollIntoView());
    entry.append(make("b", {}, result));
    this.entries.append(make("li", {}, entry));
    this.contents.hidden = this.entries.childElementCount < FEWEST_LISTED;
    worded(byId("contents-title", HTMLElement), "contents", String(this.entries.childElementCount));
  }

  private problem(problem: Problem): void {
    const card = problemCard(problem, this.job.source, (from, to) => this.editor.select(from, to));
    this.answers.append(card);
    if (this.problems.every((earlier) => earlier.isWarning) && !problem.isWarning) {
      card.scrollIntoView({ block: "nearest" });
    }
    this.problems.push(problem);
  }

  private end(ending: Ending): void {
    const isCutShort = ending === "crashed" || ending === "flooded";
    if (isCutShort) this.answers.append(worded(make("aside", { className: "problem" }), ending));
    if (this.reached && (ending === "stopped" || ending === "crashed")) {
      const reached = make("p", {}, this.reached);
      this.answers.append(make("aside", { className: "problem warning" }, worded(make("b"), "reached"), reached));
    }
    if (ending === "done" && !this.job.isSaved && !this.answers.hasChildNodes()) {
      this.answers.append(worded(make("p"), "silent"));
    }
    this.stop.disabled = true;
    this.status.dataset.state = ending;
    worded(this.status, isCutShort ? "stopped" : ending);
  }
}
