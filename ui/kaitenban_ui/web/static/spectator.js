import { setClock } from "./clock.js";
import { follow, plain } from "./live.js";

const SILENCE_MS = 4500; // the server speaks every 2 s
const MANY_TABLES = 6;
const find = document.getElementById("find");

function sift() {
  const cards = document.querySelectorAll("#tables article:not(:empty)");
  find.hidden = cards.length <= MANY_TABLES;
  const wanted = find.hidden ? "" : plain(find.value);
  for (const each of [...cards, ...document.querySelectorAll("#players tr:has(td)")]) {
    const names = [...each.querySelectorAll(".name")];
    each.hidden = !names.some((name) => plain(name.textContent).includes(wanted));
  }
}

find?.addEventListener("input", sift);
follow(`/api/stream?lang=${document.documentElement.lang}`, SILENCE_MS, ({ left, running }) => {
  if (find) sift();
  setClock(left, running);
});
