// A page of forms sends them without leaving the page, so that nothing typed elsewhere is lost.
// If it has a data-live element, it also keeps itself up to date.
import { setClock } from "./clock.js";
import { isOutdated, patch } from "./patch.js";

const POLL_MS = 2000;
const LATE_MS = 2500;
const GIVE_UP_MS = 10000;
const SEND_MS = 60000;
const SECOND_TAP_MS = 500;
const offline = document.getElementById("offline");
// The fields that someone has changed.
const changed = new WeakSet();
// Counts sendings and their answers, so that a poll which overlaps one is not shown after it.
let version = 0;
let answeredAt = -Infinity;

const parse = (text) => new DOMParser().parseFromString(text, "text/html");
const isLive = () => document.querySelector("[data-live], [data-version], [data-seen]");

function readClock(page) {
  const clock = page.getElementById("clock");
  if (clock) setClock(Number(clock.dataset.left), clock.dataset.running === "1");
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

async function refresh() {
  const [asked, giveUp] = [version, new AbortController()];
  const late = setTimeout(() => (offline.hidden = false), LATE_MS);
  setTimeout(() => giveUp.abort(), GIVE_UP_MS);
  try {
    // A page that names its version is answered with nothing while that is still the latest.
    const known = document.querySelector("[data-version]")?.dataset.version;
    const headers = known ? { "X-Version": known } : {};
    const response = await fetch(location.href, { headers, signal: giveUp.signal });
    if (response.redirected) location.replace(response.url);
    const page = parse(await response.text());
    offline.hidden = response.status < 500;
    const sending = asked !== version || document.querySelector("[data-sending]");
    if (offline.hidden && !sending && page.getElementById("offline")) show(page);
  } catch {
    offline.hidden = false;
  }
  clearTimeout(late);
}

async function poll() {
  if (isLive()) await refresh();
  setTimeout(poll, POLL_MS);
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
      (each) => each.name === field.name && each.type === field.type && (each.type !== "radio" || each.value === field.value),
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

async function send(form, button) {
  const fields = new FormData(form);
  if (button?.name) fields.append(button.name, button.value);
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), SEND_MS);
  const address = form.getAttribute("action") ?? location.href;
  const response = await fetch(address, { method: "POST", body, signal: giveUp.signal });
  const text = await response.text();
  const [page, then] = [parse(text), new URL(response.url)];
  offline.hidden = true;
  if (!page.getElementById("offline")) return complain(text, form);
  if (!response.ok) return showRefused(form, page);
  forget(form);
  if (response.redirected && then.pathname !== location.pathname) return location.assign(then);
  if (response.redirected) history.replaceState(null, "", then);
  if (form.matches("[data-closes]")) form.closest("details").open = false;
  show(page);
}

function begin(field) {
  changed.add(field);
  field.form.dataset.begun = "";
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
  try {
    await send(form, button);
  } catch {
    offline.hidden = false;
    offline.scrollIntoView({ block: "nearest" });
  }
  delete form.dataset.sending;
  version += 1;
  answeredAt = performance.now();
});
holdRound(document);
readClock(document);
setTimeout(poll, POLL_MS);
