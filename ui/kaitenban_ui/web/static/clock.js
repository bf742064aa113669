// Clocks count down here, so that the server need not send every second.
const clocks = new Map();

// `id` is that of the clock's element. The round's is "clock".
export function setClock(left, running, id = "clock") {
  clocks.set(id, { left, since: running ? performance.now() : null });
  draw();
}

function draw() {
  for (const [id, { left, since }] of clocks) {
    const clock = document.getElementById(id);
    if (!clock) continue;
    const seconds = Math.ceil(left - (since === null ? 0 : (performance.now() - since) / 1000));
    const figures = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.textContent = left === null ? "" : seconds > 0 ? figures : clock.dataset.over;
    clock.classList.toggle("stale", seconds <= 0);
  }
}

setInterval(draw, 250);
