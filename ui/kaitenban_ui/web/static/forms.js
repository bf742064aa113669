// A page of forms sends them without leaving the page, so that nothing typed elsewhere is lost.
// If it has a data-live element, it also keeps itself up to date.
import { setClock } from "./clock.js";
import { stayLive } from "./live.js";
import { isOutdated, patch } from "./patch.js";

const POLL_MS = 2000;
const SEND_MS = 60000;
const MOST_SENDINGS = 3;
const SECOND_TAP_MS = 500;
const offline = document.getElementById("offline");
// The fields that someone has changed.
const changed = new WeakSet();
// Counts sendings and their answers, so that a poll which overlaps one is not shown after it.
let version = 0;
let answeredAt = -Infinity;
// What to call once the server answers again, for each form that waits to be sent again.
const waiting = [];

const parse = (text) => new DOMParser().parseFromString(text, "text/html");
const isLive = () => document.querySelector("[data-live]");

function readClock(page) {
  for (const { id, dataset } of page.querySelectorAll("time[data-left]")) {
    setClock(Number(dataset.left), dataset.running === "1", id);
  }
}

// A table's page stays with the round in which it was opened, since its holder may have moved.
// The address keeps that round, because a phone reloads a tab that it has put to sleep.
function holdRound(page) {
  const result = page.querySelector("[data-round]");
  if (!result) return;
  const [round, opened] = [Number(result.dataset.round), Number(location.hash.slice(1))];
  result.hidden = opened > 0 && opened < round;
  page.getElementById("next-round").hidden = !result.hidden;
  if (!result.hidden && opened !== round) history.replaceState(null, "", `#${round}`);
}

function show(page) {
  holdRound(page);
  patch(document.body, page.body);
  document.title = page.title;
  document.documentElement.className = page.documentElement.className;
  for (const form of document.querySelectorAll("form[data-begun]")) {
    const note = form.querySelector("[data-note=outdated]");
    if (!isOutdated(form, page)) note?.remove();
    else if (!note) offerLatest(form);
  }
  readClock(page);
}

function offerLatest(form) {
  const note = document.getElementById("outdated")?.content.firstElementChild.cloneNode(true);
  if (!note) return;
  note.dataset.note = "outdated";
  note.querySelector("button").onclick = () => {
    forget(form);
    refresh();
  };
  form.prepend(note);
}

function forget(form) {
  form.reset();
  delete form.dataset.begun;
  for (const field of form.elements) changed.delete(field);
  for (const note of form.querySelectorAll("[data-note]")) note.remove();
}

async function poll({ signal, heard, lost }) {
  const asked = version;
  if (!isLive() && !waiting.length) return heard(POLL_MS);
  try {
    // A page that names its version is answered with nothing while that is still the latest.
    const known = document.querySelector("[data-version]")?.dataset.version;
    const response = await fetch(location.href, { headers: known ? { "X-Version": known } : {}, signal });
    const page = parse(await response.text());
    if (response.status >= 500) return lost();
    if (asked === version && !document.querySelector("[data-sending]")) {
      if (response.redirected) location.replace(response.url);
      else if (page.getElementById("offline")) show(page);
    }
  } catch {
    return lost();
  }
  heard(POLL_MS);
  for (const sendAgain of waiting.splice(0)) sendAgain();
}

function complain(text, form) {
  const note = Object.assign(document.createElement("p"), { className: "alert", textContent: text });
  note.setAttribute("role", "alert");
  note.dataset.note = "refusal";
  if (form?.checkVisibility?.() && !form.matches(".row")) form.prepend(note);
  else offline.after(note);
  note.scrollIntoView({ block: "nearest" });
}

// The refused form comes back as it is now, with what its sender had changed put in again.
function showRefused(form, page) {
  const alert = page.querySelector("[role=alert]");
  alert?.remove();
  const id = form.getAttribute("id");
  const typed = [...form.elements].filter((field) => changed.has(field));
  const again = id && page.getElementById(id) && document.importNode(page.getElementById(id), true);
  if (again) form.replaceWith(again);
  else forget(form);
  for (const field of again ? typed : []) {
    const twin = [...again.elements].find(
      (each) =>
        each.name === field.name && each.type === field.type && (each.type !== "radio" || each.value === field.value),
    );
    if (!twin || field.type === "password") continue;
    if (field.type === "file") twin.files = field.files;
    else if (field.type === "checkbox") twin.checked = field.checked;
    else if (field.type === "radio") twin.checked ||= field.checked;
    else twin.value = field.value;
    begin(twin);
  }
  show(page);
  if (alert) complain(alert.textContent, id && document.getElementById(id));
}

// A form that gets no answer is sent again once the server is back. Each sending of it has the same
// name, by which the server knows a repeat.
async function deliver(form, body) {
  const headers = { "X-Sending": crypto.getRandomValues(new Uint32Array(4)).join("-") };
  for (let sendings = 0; sendings < MOST_SENDINGS; sendings += 1) {
    const giveUp = new AbortController();
    setTimeout(() => giveUp.abort(), SEND_MS);
    try {
      const address = form.getAttribute("action") ?? location.href;
      const response = await fetch(address, { method: "POST", headers, body, signal: giveUp.signal });
      return [response, await response.text()];
    } catch {
      form.inert = true; // what is typed now would not be sent
      offline.hidden = false;
      offline.scrollIntoView({ block: "nearest" });
      await new Promise((sendAgain) => waiting.push(sendAgain));
      form.inert = false;
    }
  }
  return [null, offline.dataset.unsent];
}

async function send(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  const [response, text] = await deliver(
    form,
    form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields),
  );
  const page = parse(text);
  offline.hidden = true;
  if (!page.getElementById("offline")) return complain(text, form);
  if (!response.ok) return showRefused(form, page);
  forget(form);
  const then = new URL(response.url);
  if (response.redirected && then.pathname !== location.pathname) return location.assign(then);
  if (response.redirected) history.replaceState(null, "", then);
  if (form.matches("[data-closes]")) form.closest("details").open = false;
  show(page);
}

function begin(field) {
  changed.add(field);
  field.form.dataset.begun = "";
}

// On a slow network, someone can fill in a form before this script has arrived.
function announceEarlyChanges(form) {
  const copy = form.cloneNode(true);
  copy.reset();
  const [fields, untouched] = [form, copy].map((each) => each.querySelectorAll("input, select, textarea"));
  for (const [at, field] of fields.entries()) {
    const { value, checked } = untouched[at];
    if (field.value === value && field.checked === checked) continue;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

document.addEventListener("input", ({ target }) => {
  // A box that only confirms holds nothing to keep, and must be ticked afresh if things change.
  if (target.form?.method === "post" && !target.matches("[type=checkbox][required]")) begin(target);
});
document.addEventListener("change", ({ target }) => {
  if (target.form?.matches("[data-at-once]")) target.form.submit();
});
document.addEventListener("click", ({ target }) => {
  if (target.matches("#next-round button")) location.replace(location.pathname + location.search);
  const panel = target.closest("a[href^='#']")?.hash;
  if (panel) document.querySelector(`details${panel}`)?.setAttribute("open", "");
});
// The second half of a double tap would land on whichever button has taken the first one's place.
document.addEventListener(
  "click",
  (event) => {
    const hasty = event.detail > 1 && performance.now() - answeredAt < SECOND_TAP_MS;
    if (hasty && event.target.closest("button")) event.preventDefault();
  },
  true,
);
document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post" || event.defaultPrevented) return;
  event.preventDefault();
  if ("sending" in form.dataset || (button?.dataset.confirm && !confirm(button.dataset.confirm))) return;
  for (const note of document.querySelectorAll("[data-note=refusal]")) note.remove();
  form.dataset.sending = "";
  version += 1;
  await send(form, button);
  delete form.dataset.sending;
  version += 1;
  answeredAt = performance.now();
});
holdRound(document);
readClock(document);
for (const form of document.forms) announceEarlyChanges(form);
const refresh = stayLive(poll, { silenceMs: 2500, patienceMs: 7500 });

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
