import { follow } from "./live.js";
import { searchKey } from "./search.js";

const SILENCE_MS = 2500; // the table speaks every second
const SETTLE_MS = 1000 * document.body.dataset.settle; // a tap this soon after a button appears was meant for the one before
const FINGER_MS = 1500; // for this long after a tap, no other action appears under that finger
const ANSWER_MS = 4000;
const PROBLEM_MS = 4000;
const language = `lang=${document.documentElement.lang}`;
const problem = document.getElementById("problem");
const all = (selector) => [...document.querySelectorAll(selector)];

let latest = { offers: {} };
let isLive = false;
let pressed = null; // the button under the finger, and the fingerprint that it had then
let sitting = null; // the seat for which the name is being typed
let sheetChangedAt = -SETTLE_MS;
let problemTimer;
let finger = null; // where the last action was tapped, and which it was
const offeredAt = new Map();
const unanswered = new Set();

function show(message) {
  for (const name of Object.keys(message.offers)) {
    if (!(name in latest.offers)) offeredAt.set(name, performance.now());
  }
  // Only Android vibrates, and only once the page has been touched.
  if (message.turn && message.turn !== latest.turn) navigator.vibrate?.([150, 80, 150]);
  if (message.state !== latest.state) openSheet("");
  latest = message;
  document.body.dataset.state = message.state;
  enable();
  keepFingerClear();
}

function keepFingerClear() {
  for (const button of all("#play [data-act]")) {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const isUnder = finger && left <= finger.x && finger.x <= right && top <= finger.y && finger.y <= bottom;
    button.classList.toggle("held-back", Boolean(isUnder) && button.dataset.act !== finger.act);
  }
}

function noteFinger({ clientX: x, clientY: y }, act) {
  clearTimeout(finger?.timer);
  const timer = setTimeout(() => {
    finger = null;
    keepFingerClear();
  }, FINGER_MS);
  finger = { x, y, act, timer };
}

function enable() {
  for (const button of all("[data-act], [data-needs]")) {
    button.disabled = !isLive || !((button.dataset.act ?? button.dataset.needs) in latest.offers);
  }
}

// An open sheet is one entry of the history, so that the phone's Back closes it.
function openSheet(id) {
  if (id && !history.state?.sheet) history.pushState({ sheet: true }, "");
  if (!id && history.state?.sheet && all(".sheet:not([hidden])").length) history.back();
  showSheet(id);
}

function showSheet(id) {
  for (const sheet of all(".sheet")) {
    if (!sheet.hidden || sheet.id === id) sheetChangedAt = performance.now();
    sheet.hidden = sheet.id !== id;
    sheet.reset?.();
  }
  findPeople("");
  // The keyboard would cover the club's names.
  if (id !== "name" || !all("#people button").length) all(".sheet:not([hidden]) input")[0]?.focus();
}

function findPeople(typed) {
  for (const each of all("#people button")) each.hidden = !searchKey(each.dataset.text).includes(searchKey(typed));
}

function say(text) {
  clearTimeout(problemTimer);
  problem.textContent = text;
  problem.hidden = !text;
  problemTimer = setTimeout(() => (problem.hidden = true), PROBLEM_MS);
}

// An action is sent once and never again: its id and stamp let the table drop a copy or a late one.
async function send(button, seen) {
  const { act: action, text = button.form?.querySelector("input").value ?? "" } = button.dataset;
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const isOnSheet = button.closest(".sheet"); // by the answer, the button may have been replaced
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), ANSWER_MS);
  if (!("repeats" in button.dataset)) unanswered.add(action);
  try {
    const body = JSON.stringify({ action, seen, text, id, stamp: latest.stamp });
    const url = `${location.pathname}/act?${language}`;
    const answer = await fetch(url, { method: "POST", body, signal: giveUp.signal });
    say(answer.status < 500 ? await answer.text() : problem.dataset.lost);
    if (answer.ok && isOnSheet) openSheet("");
  } catch {
    say(problem.dataset.lost);
  }
  clearTimeout(timer);
  setTimeout(() => unanswered.delete(action), SETTLE_MS);
}

function tap(button) {
  const { act, needs, open } = button.dataset;
  let seen = pressed?.button === button ? pressed.seen : latest.offers[act ?? needs];
  pressed = null;
  const appearedAt = Math.max(sheetChangedAt, offeredAt.get(act ?? needs) ?? -SETTLE_MS);
  if (performance.now() - appearedAt < SETTLE_MS || unanswered.has(act)) return;
  if (open === "name") {
    sitting = seen;
    for (const each of all("[data-sits]")) each.dataset.act = needs;
    enable();
  }
  if ("sits" in button.dataset) seen = sitting;
  if (act) send(button, seen);
  else openSheet(open);
}

// The browser offers a wake lock only over HTTPS or on the table's own machine.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("pointerdown", (event) => {
  const button = event.target.closest("button");
  pressed = button && { button, seen: latest.offers[button.dataset.act ?? button.dataset.needs] };
});
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.act && button.closest("#play")) noteFinger(event, button.dataset.act);
  if (button) tap(button);
});
addEventListener("popstate", () => showSheet(""));
history.replaceState(null, "");
sessionStorage.seat = location.pathname;
document.addEventListener("submit", (event) => event.preventDefault());
document.querySelector("#name input").addEventListener("input", (event) => findPeople(event.target.value));
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
enable();
follow(`${location.pathname}/stream?${language}`, SILENCE_MS, show, (live) => {
  isLive = live;
  enable();
});
