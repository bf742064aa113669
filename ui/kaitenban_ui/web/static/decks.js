// The decks page works without this. It keeps a deck that is being typed in the phone's own
// storage, so that a reload, a lost connection or a restart of the table loses none of it.

const KEY = "kaitenban-deck";
const { mostBytes, tooLarge } = document.querySelector("main").dataset;
const editor = document.getElementById("editor");
const unfinished = document.getElementById("unfinished");

// A browser may refuse its storage, and the forms must still work.
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

function store(draft) {
  try {
    if (draft) localStorage.setItem(KEY, JSON.stringify(draft));
    else localStorage.removeItem(KEY);
  } catch {}
}

function remember() {
  const fields = [...new FormData(editor)].filter(([, value]) => typeof value === "string");
  store({ version: editor.dataset.version, fields: Object.fromEntries(fields) });
}

function showNames() {
  for (const card of editor.querySelectorAll("details.card")) {
    const name = card.querySelector("[name^=name-]").value;
    card.querySelector("summary b").textContent = name;
    if (name) card.closest("#more")?.setAttribute("open", "");
  }
}

function restore({ fields }) {
  for (const field of editor.querySelectorAll("input:not([type=file]), textarea")) {
    if (field.matches("[type=radio], [type=checkbox]")) field.checked = fields[field.name] === field.value;
    else field.value = fields[field.name] ?? "";
  }
  showNames();
}

function offer({ fields }) {
  for (const [name, value] of Object.entries(fields)) {
    unfinished.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  unfinished.hidden = false;
  document.getElementById("discard").onclick = () => {
    store(null);
    unfinished.hidden = true;
  };
}

// The table would cut off a request that is too large, and the page would be lost with it.
function isTooLarge(form) {
  const files = [...new FormData(form).values()].filter((value) => typeof value !== "string");
  return files.reduce((sum, file) => sum + file.size, 0) > mostBytes * 0.99;
}

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (isTooLarge(event.target)) {
    event.preventDefault();
    alert(tooLarge);
  }
});
// Only the deck that has just been kept is forgotten: another may have been uploaded meanwhile.
const keptName = document.getElementById("kept")?.dataset.name;
if (keptName && stored()?.fields.name.trim() === keptName) store(null);
if (keptName) history.replaceState(null, "", location.pathname);
if (unfinished && stored()) offer(stored());
if (editor && stored()?.version === editor.dataset.version) restore(stored());
editor?.addEventListener("input", () => {
  remember();
  showNames();
});
