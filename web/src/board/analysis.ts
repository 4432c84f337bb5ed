// The answers under the board that take longer than its state, and so never hold up a tap.
import { byId, fill } from "../browser";
import { Runner } from "../runner";
import type { Position } from "./state";

export class Analysis {
  private readonly views = byId("views", HTMLElement);
  private readonly viewer: Runner;

  constructor(engine: WebAssembly.Module) {
    this.viewer = new Runner(engine);
  }

  start(position: Position): void {
    void this.showViews(position);
  }

  stop(): void {
    this.viewer.stop();
    this.views.ariaBusy = "true";
  }

  private async showViews({ source }: Position): Promise<void> {
    const { answer, ending } = await this.viewer.ask<{ html: string }>({ kind: "ask", word: "views" }, source);
    if (ending === "stopped") return;
    const body = byId("views-body", HTMLElement);
    fill(body);
    // The engine escapes all of the user's text.
    body.insertAdjacentHTML("beforeend", answer?.html ?? "");
    Object.assign(this.views, { hidden: !answer, ariaBusy: "false" });
  }
}
