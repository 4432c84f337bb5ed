// Shows one run's answers and problems as they come.
import { append, byId } from "./browser";
import type { Editor } from "./editor";
import type { Ending, Job, Problem, Report } from "./messages";
import { say, setWord } from "./words";

export class Results {
  private readonly answers = byId("answers", HTMLElement);
  private readonly status = byId("status", HTMLElement);
  private readonly stop = byId("stop", HTMLButtonElement);
  private readonly problems: Problem[] = [];

  constructor(
    private readonly job: Job,
    private readonly editor: Editor,
  ) {
    if (!job.isSaved) this.answers.replaceChildren();
    this.stop.disabled = false;
    this.status.dataset.state = "running";
    setWord(this.status, "running");
    editor.mark([]);
  }

  show(report: Report): void {
    switch (report.kind) {
      case "answer":
        this.answer(report.painted);
        break;
      case "problem":
        this.problem(report);
        break;
      case "progress":
        this.status.textContent = `${say("running")} ${report.doing}`;
        break;
      case "end":
        this.end(report.ending);
    }
  }

  private answer(painted: string): void {
    if (this.job.format === "html") {
      // The engine escapes all of the user's text.
      this.answers.insertAdjacentHTML("beforeend", painted);
    } else {
      (this.answers.querySelector(".plain:last-child") ?? append(this.answers, "pre", "plain")).append(painted);
    }
  }

  private problem(problem: Problem): void {
    const { message, hint, isWarning, from, to } = problem;
    const card = append(this.answers, "aside", isWarning ? "problem warning" : "problem");
    setWord(append(card, "b"), isWarning ? "warning" : "error");
    if (from !== undefined && to !== undefined) {
      const place = append(card, "button");
      setWord(place, "line", String(this.job.source.slice(0, from).split("\n").length));
      place.onclick = () => this.editor.select(from, to);
    }
    append(card, "p", "", message);
    if (hint) append(card, "p", "hint", hint);
    if (this.problems.every((earlier) => earlier.isWarning) && !isWarning) {
      card.scrollIntoView({ block: "nearest" });
    }
    this.problems.push(problem);
  }

  private end(ending: Ending): void {
    // Places mean nothing in a text that has been edited since the run began.
    if (this.editor.text === this.job.source) this.editor.mark(this.problems);
    const isCutShort = ending === "crashed" || ending === "flooded";
    if (isCutShort) setWord(append(this.answers, "aside", "problem"), ending);
    if (ending === "done" && !this.answers.hasChildNodes()) setWord(append(this.answers, "p"), "silent");
    this.stop.disabled = true;
    this.status.dataset.state = ending;
    setWord(this.status, isCutShort ? "stopped" : ending);
  }
}
