// Keeps a page's [data-part] elements up with a stream of server-sent events, and shows #offline
// whenever it is not.
//
// A browser opens at most six connections to one server, and a stream keeps one. So a hidden tab
// has none, and of the visible ones only the newest few do. The others take one message a second.
const MOST_STREAMS = 3;
const POLL_MS = 1000;

export function follow(url, silenceMs, onMessage, onLive = () => {}) {
  const offline = document.getElementById("offline");
  const tabs = "BroadcastChannel" in window ? new BroadcastChannel("streams") : null;
  const self = Math.random();
  const newerTabs = new Set();
  const shown = new Map();
  let source, retry, watchdog;

  function setLive(live) {
    offline.hidden = live;
    onLive(live);
  }

  function stop() {
    source?.close();
    clearTimeout(retry);
    clearTimeout(watchdog);
  }

  // A phone that has left the Wi-Fi is never told that its connection is dead.
  function expectMessage() {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => lost(0), silenceMs);
  }

  function lost(pauseMs) {
    stop();
    setLive(false);
    retry = setTimeout(connect, pauseMs);
  }

  function fill(parts, whole) {
    for (const element of document.querySelectorAll("[data-part]")) {
      const html = parts[element.id] ?? "";
      if ((whole || element.id in parts) && shown.get(element) !== html) {
        element.innerHTML = html;
        shown.set(element, html);
      }
    }
  }

  function connect() {
    stop();
    if (document.hidden) return;
    let whole = true; // the first message has every part
    source = new EventSource(url);
    source.onerror = () => lost(500 + 1500 * Math.random()); // not every phone at once
    source.onmessage = (event) => {
      const message = JSON.parse(event.data);
      fill(message.parts, whole);
      onMessage(message);
      document.dispatchEvent(new CustomEvent("parts", { detail: { parts: message.parts, whole } }));
      whole = false;
      setLive(true);
      if (message.last) stop();
      else if (newerTabs.size < MOST_STREAMS) expectMessage();
      else {
        stop();
        retry = setTimeout(connect, POLL_MS);
      }
    };
    expectMessage();
  }

  function comeOrGo(visible) {
    newerTabs.clear();
    tabs?.postMessage({ tab: self, visible });
    if (visible) return connect();
    stop();
    setLive(false); // so that a waking phone does not pass off the past as the present
  }

  tabs?.addEventListener("message", ({ data }) => {
    if (data.visible) newerTabs.add(data.tab);
    else newerTabs.delete(data.tab);
  });
  document.addEventListener("visibilitychange", () => comeOrGo(!document.hidden));
  addEventListener("pagehide", () => comeOrGo(false));
  addEventListener("pageshow", (event) => event.persisted && comeOrGo(true));
  addEventListener("offline", () => lost(POLL_MS)); // a table with no internet may still answer
  addEventListener("online", connect);
  comeOrGo(!document.hidden);
}

// Text as a search compares it: width, case and the two kinds of kana make no difference.
export function plain(text) {
  const folded = text.normalize("NFKC").toLowerCase().trim();
  return folded.replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}
