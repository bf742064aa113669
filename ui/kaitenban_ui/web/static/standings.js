// The players' standings. One result can move hundreds of places, so the server sends only the
// figures that have changed, as {column: {player: value}}, and the rows are put in order here.
import { searchKey } from "./search.js";

const RANKED_BY = ["counted", "final", "points", "wins", "opponents", "finer"];
const players = new Map();
const rows = new Map();

const byRank = (a, b) => RANKED_BY.map((column) => (b[column] ?? 0) - (a[column] ?? 0)).find(Boolean) ?? 0;
const byName = (a, b) => (a.key > b.key) - (a.key < b.key);

export function showStandings({ whole, ...columns }) {
  if (whole) players.clear();
  for (const [column, cells] of Object.entries(columns)) {
    for (const [id, value] of Object.entries(cells)) {
      players.set(id, Object.assign(players.get(id) ?? { id }, { [column]: value }));
    }
  }
  const ranked = [...players.values()].filter((player) => player.name);
  for (const player of ranked) player.key = searchKey(player.name);
  ranked.sort((a, b) => byRank(a, b) || byName(a, b));
  ranked.forEach((player, at) => {
    player.place = at && !byRank(ranked[at - 1], player) ? ranked[at - 1].place : at + 1;
  });
  document.querySelector("#players tbody")?.replaceChildren(...ranked.map(row));
}

function row(player) {
  if (!rows.has(player.id)) {
    rows.set(player.id, document.querySelector("#players template").content.querySelector("tr").cloneNode(true));
  }
  const element = rows.get(player.id);
  const texts = { ...player, place: player.played ? player.place : "–" };
  for (const cell of element.querySelectorAll("[data-column]")) {
    const text = String(texts[cell.dataset.column] ?? "");
    if (cell.textContent !== text) cell.textContent = text;
  }
  for (const crest of element.querySelectorAll("[data-faction]")) {
    crest.hidden = crest.dataset.faction !== player.faction;
  }
  element.classList.toggle("out", Boolean(player.dropped));
  return element;
}
