// Replace each formula's MathML with MathJax's output when it nears the viewport.
{
  const pendingFormulas = new Set(document.querySelectorAll(".math[data-tex]"));

  const overflowObserver = new ResizeObserver((entries) => {
    // The cue changes the size of the observed element, so it waits for the next frame.
    requestAnimationFrame(() => entries.forEach(({ target }) => updateScrollCue(target)));
  });

  const updateScrollCue = (formula) => {
    // scrollWidth would include the hidden MathML that MathJax adds for screen readers.
    const width = formula.querySelector("svg")?.getBoundingClientRect().width;
    const isScrollable = width > formula.clientWidth + 2;
    formula.classList.toggle("is-scrollable", isScrollable);
    if (isScrollable) formula.tabIndex = 0;
    else formula.removeAttribute("tabindex");
  };

  const typesetFormulas = (candidates) => {
    const formulas = candidates.filter((formula) => pendingFormulas.delete(formula));
    if (!formulas.length) return;
    for (const formula of formulas) {
      const { tex } = formula.dataset;
      formula.textContent = formula.tagName === "DIV" ? `\\[${tex}\\]` : `\\(${tex}\\)`;
    }
    MathJax.typeset(formulas);
    for (const formula of formulas) {
      overflowObserver.unobserve(formula);
      overflowObserver.observe(formula);
    }
  };

  const observeFormulas = () => {
    const viewportObserver = new IntersectionObserver(
      (entries) => typesetFormulas(entries.filter((e) => e.isIntersecting).map((e) => e.target)),
      { rootMargin: "25% 0px 100%" },
    );
    pendingFormulas.forEach((formula) => viewportObserver.observe(formula));
    addEventListener("beforeprint", () => typesetFormulas([...pendingFormulas]));
  };

  if (pendingFormulas.size) {
    window.MathJax = { startup: { pageReady: observeFormulas } };
    loadScript(getStaticUrl("tex-svg-full.js"));
  }
}
