// The part of app.py that runs in the page. Times are in seconds.

const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, 1000 * seconds));

/** The longest time in which the page could run nothing else, until the promise is settled. */
async function longestBlock(promise) {
  let last = performance.now();
  let longest = 0;
  const tick = () => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  };
  const timer = setInterval(tick, 1);
  await promise;
  clearInterval(timer);
  tick();
  return longest / 1000;
}

export async function watch(seconds) {
  await pause(1);
  return [await longestBlock(pause(seconds))];
}

/** Presses a key on the board, and waits until the verdict has gone and a new one has come. */
function edit(key) {
  const start = performance.now();
  return new Promise((resolve) => {
    let hasGone = false;
    const observer = new MutationObserver(() => {
      const isThere = document.querySelector(".verdict.unique, .verdict.multiple, .verdict.unsatisfiable");
      hasGone ||= !isThere;
      if (!hasGone || !isThere) return;
      observer.disconnect();
      resolve((performance.now() - start) / 1000);
    });
    observer.observe(document.body, { subtree: true, attributes: true, childList: true });
    document.querySelector(".paper > svg").dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true }));
  });
}

export async function timeEdit() {
  await edit({ key: "1", code: "Digit1" });
  await pause(0.3);
  const undoing = pause(0).then(() => edit({ key: "z", ctrlKey: true }));
  const block = await longestBlock(undoing);
  return [await undoing, block];
}

const workers = new Map();

function hire(module) {
  const source = `
    const solver = import("${new URL(module, location.href)}");
    onmessage = async ({ data }) => {
      const { solve } = await solver;
      const start = performance.now();
      const outcome = solve(data);
      postMessage({ outcome, seconds: (performance.now() - start) / 1000 });
    };`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  workers.set(module, worker);
  return worker;
}

async function solve(module, text, timeout) {
  const worker = workers.get(module) ?? hire(module);
  const reply = new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  worker.postMessage(text);
  const result = await Promise.race([reply, pause(timeout)]);
  if (result) return result;
  worker.terminate();
  workers.delete(module);
  return { seconds: timeout };
}

/** Each solver's best time from the text to the verdict, then whether those that finished agree. */
export async function race(modules, text, runs, timeout) {
  const best = modules.map(() => timeout);
  const outcomes = new Set();
  for (let run = 0; run < runs; run++) {
    for (const [side, module] of modules.entries()) {
      // A long solve warms itself up.
      if (run > 0 && best[side] > 0.5) continue;
      const { outcome, seconds } = await solve(module, text, timeout);
      best[side] = Math.min(best[side], seconds);
      if (outcome) outcomes.add(outcome);
    }
  }
  return [...best, outcomes.size <= 1];
}
