// Narrows the names that can be picked to those like the one being typed.
import "./forms.js";
import { searchKey } from "./search.js";

function sift() {
  const wanted = searchKey(document.querySelector("#typed [name=name]")?.value ?? "");
  for (const button of document.querySelectorAll(".picks button")) {
    const hidden = !searchKey(button.value).includes(wanted);
    if (button.hidden !== hidden) button.hidden = hidden;
  }
}

document.addEventListener("input", sift);
// The list is brought up to date as others check in.
new MutationObserver(sift).observe(document.body, { subtree: true, childList: true, attributes: true });
