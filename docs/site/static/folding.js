// Open folded parts for the "show all solutions" switch, links, printing and history navigation.

/** Whether the page was opened anew, as opposed to reloaded or restored from the history. */
const isNewVisit = performance.getEntriesByType("navigation")[0]?.type === "navigate";

/** Open every folded part that hides `element`. */
function revealElement(element) {
  for (let node = element; node; node = node.parentElement) {
    if (node.tagName === "DETAILS") node.open = true;
  }
}

function getFragmentTarget() {
  const fragment = location.hash.slice(1);
  try {
    return document.getElementById(decodeURIComponent(fragment));
  } catch {
    return document.getElementById(fragment);
  }
}

{
  const HEADER_HEIGHT = 64;
  const SWITCH_KEY = "isl-show-solutions";
  const STATE_KEY = `isl-open-details:${location.pathname}`;
  const allDetails = [...document.querySelectorAll("article details")];
  const solutionSwitch = document.getElementById("show-solutions");

  const getOpenStates = () => allDetails.map((details) => details.open);
  const setOpenStates = (states) => allDetails.forEach((details, i) => (details.open = states[i]));

  const setSolutionsOpen = (isOpen) => {
    solutionSwitch.checked = isOpen;
    for (const details of document.querySelectorAll("details.solution")) details.open = isOpen;
  };

  const applyStoredSwitch = () => {
    const isOpen = localStorage.getItem(SWITCH_KEY) === "true";
    if (solutionSwitch && solutionSwitch.checked !== isOpen) setSolutionsOpen(isOpen);
  };

  const revealFragment = () => {
    const target = getFragmentTarget();
    revealElement(target);
    target?.scrollIntoView({ behavior: "instant" });
  };

  solutionSwitch?.addEventListener("change", () => {
    // Keep the first visible block at its offset while the page changes its length.
    const blocks = [...document.querySelectorAll("article section > :not(section)")];
    const block = blocks.find((item) => item.getBoundingClientRect().bottom > HEADER_HEIGHT);
    const offset = block?.getBoundingClientRect().top;
    setSolutionsOpen(solutionSwitch.checked);
    block?.scrollIntoView({ behavior: "instant" });
    const box = block?.getBoundingClientRect();
    if (box && offset + box.height > HEADER_HEIGHT) scrollBy(0, box.top - offset);
    localStorage.setItem(SWITCH_KEY, solutionSwitch.checked);
  });

  applyStoredSwitch();
  // The browser restores the scroll offset, which is right only if the same parts are open.
  const stored = isNewVisit ? null : JSON.parse(sessionStorage.getItem(STATE_KEY));
  if (!stored) revealFragment();
  else if (stored.isSwitchOn === solutionSwitch?.checked) setOpenStates(stored.states);

  addEventListener("pagehide", () => {
    const state = { isSwitchOn: solutionSwitch?.checked, states: getOpenStates() };
    sessionStorage.setItem(STATE_KEY, JSON.stringify(state));
  });
  addEventListener("pageshow", applyStoredSwitch);
  addEventListener("hashchange", () => {
    if (getFragmentTarget()?.closest("details")) revealFragment();
  });

  addEventListener("beforeprint", () => {
    const states = getOpenStates();
    setOpenStates(states.map(() => true));
    addEventListener("afterprint", () => setOpenStates(states), { once: true });
  });
}
