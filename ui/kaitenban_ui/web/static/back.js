// Makes [data-back] links return to the page of ours that led here, whichever it was.

for (const link of document.querySelectorAll("[data-back]")) {
  const from = document.referrer && new URL(document.referrer);
  if (from && from.origin === location.origin && from.pathname !== location.pathname) link.href = from.href;
}
