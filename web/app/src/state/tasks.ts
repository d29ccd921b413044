// Work that may take long: it is listed with its stage and its time, and can be stopped.

import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";

interface Running {
  task: Task;
  stage: string;
  since: number;
}

export const running = signal<Running[]>([]);

export function messageOf(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

type Job = (signal: AbortSignal, stage: (name: string) => void) => Promise<void>;

/** Runs one job at a time. A new one replaces the last. */
export class Task {
  /** Why the last job failed, or that it was stopped. */
  readonly problem = signal("");
  private controller = new AbortController();

  async run(name: string, job: Job): Promise<void> {
    this.cancel();
    const { signal } = this.controller;
    const since = performance.now();
    const stage = (stage: string): void => {
      if (!signal.aborted) running.value = [...this.others(), { task: this, stage, since }];
    };
    stage(name);
    try {
      await job(signal, stage);
    } catch (error) {
      if (!signal.aborted) this.problem.value = messageOf(error);
    }
    if (!signal.aborted) running.value = this.others();
  }

  /** Ends the job without a word. */
  cancel(): void {
    this.controller.abort();
    this.controller = new AbortController();
    this.problem.value = "";
    running.value = this.others();
  }

  stop(): void {
    this.cancel();
    this.problem.value = "Stopped before the end.";
  }

  private others(): Running[] {
    return running.peek().filter(({ task }) => task !== this);
  }
}

/** A task that ends with its component. */
export function useTask(): Task {
  const task = useMemo(() => new Task(), []);
  useEffect(() => () => task.cancel(), [task]);
  return task;
}
