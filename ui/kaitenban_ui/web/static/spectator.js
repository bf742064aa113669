import { setClock } from "./clock.js";
import "./fight.js";
import { follow } from "./live.js";
import { searchKey } from "./search.js";
import { showStandings } from "./standings.js";

const SILENCE_MS = 4500; // the server speaks every 2 s
const MANY_TABLES = 6;
const MANY_PLAYERS = 24;
const find = document.getElementById("find");

function sift() {
  const cards = document.querySelectorAll("#tables article:not(:empty)");
  const rows = document.querySelectorAll("#players tbody tr");
  find.hidden = cards.length <= MANY_TABLES && rows.length <= MANY_PLAYERS;
  const wanted = find.hidden ? "" : searchKey(find.value);
  for (const each of [...cards, ...rows]) {
    const names = [...each.querySelectorAll(".name")];
    each.hidden = Boolean(wanted) && !names.some((name) => searchKey(name.textContent).includes(wanted));
  }
}

// A seat's page leaves its address here, for as long as the tab lives.
const mySeat = document.getElementById("my-seat");
if (mySeat && sessionStorage.seat) Object.assign(mySeat, { href: sessionStorage.seat, hidden: false });

find?.addEventListener("input", sift);
follow(`/api/stream?lang=${document.documentElement.lang}`, SILENCE_MS, ({ parts, left, running }) => {
  if (parts.standings) showStandings(parts.standings);
  if (find) sift();
  setClock(left, running);
});
