// Search the sections on search.html, and mark the query's words on the page that a result opens.
{
  const MAX_RESULT_COUNT = 50;
  const EXCERPT_LENGTH = 220;
  const LETTER = "[\\p{L}\\p{N}]";
  const SEPARATOR = "[^\\p{L}\\p{N}]";
  // search_index.py indexes the same elements.
  const PROSE_SELECTOR = "p, summary, tr, dt";
  const UNMARKED_SELECTOR = ".math, .cell_output, nav, script, style";

  /** A word matches as a prefix, in the singular, and in British or American spelling. */
  const buildWordPattern = (word) => {
    if (word.length < 4 || /\d/.test(word)) return `${word}s?(?!${LETTER})`;
    const stem = word
      .replace(/(?<=...)(ies|y)$/, "(?:y|ie)")
      .replace(/(?<=ss|x)es$|(?<=...[^siu])s$/, "")
      .replace(/(?<=...[iy])[sz](?=[aei])/, "[sz]")
      .replace(/(?<=...)ou?r/, "ou?r");
    return `${stem}${LETTER}*`;
  };

  const parseQuery = (text) => {
    const words = text.toLowerCase().match(new RegExp(`${LETTER}+`, "gu"));
    if (!words) return null;
    const patterns = words.map(buildWordPattern);
    const phrase = patterns.join(`${SEPARATOR}*`);
    const compile = (pattern, flags = "") =>
      new RegExp(`(?<!${LETTER})(?:${pattern})`, `iu${flags}`);
    return {
      words: patterns.map((pattern) => compile(pattern)),
      phrase: compile(phrase),
      wholeText: compile(`^${phrase}${SEPARATOR}*$`),
      anyMatch: compile([phrase, ...patterns].join("|"), "g"),
    };
  };

  const findMaximum = (items, getScore) => {
    const scores = items.map(getScore);
    const maximum = Math.max(...scores);
    return maximum > 0 ? items[scores.indexOf(maximum)] : undefined;
  };

  /** 2 if `term` is the query, 1 if it is a longer term that contains it, and otherwise 0. */
  const scoreDefinition = ({ term }, query) =>
    query.wholeText.test(term) ? 2 : Number(term.split(" ").length <= 4 && query.phrase.test(term));

  /** The text that best matches, for both the excerpt and the scroll target. */
  const selectBestText = ({ prose, code, definitions }, query) => {
    const definition = findMaximum(definitions, (item) => scoreDefinition(item, query));
    if (definition) return prose[definition.index];
    return findMaximum([...prose, ...code], (text, index) => {
      const wordCount = query.words.filter((word) => word.test(text)).length;
      const bonus = 2 * query.phrase.test(text) + (index < prose.length) / 2;
      return wordCount && wordCount + bonus;
    });
  };

  const scoreSection = (section, query) => {
    const { page, title, prose, code, definitions } = section;
    const ownText = [title, ...prose, ...code].join("\n");
    const isMatch = query.words.every((word) => word.test(ownText) || word.test(page));
    if (!isMatch || !query.words.some((word) => word.test(ownText))) return 0;
    const countMatches = (texts) => texts.filter((text) => query.phrase.test(text)).length;
    return (
      100 * Math.max(0, ...definitions.map((item) => scoreDefinition(item, query))) +
      20 * query.phrase.test(title) +
      5 * query.phrase.test(ownText) +
      5 * (countMatches(prose) > 0) +
      5 * query.words.every((word) => word.test(`${page} ${title}`)) +
      3 * section.isLesson +
      Math.min(5, countMatches(prose)) +
      1
    );
  };

  const createElement = (tagName, properties, ...children) => {
    const element = Object.assign(document.createElement(tagName), properties);
    element.append(...children);
    return element;
  };

  /** `text` as strings and <mark> elements. */
  const markMatches = (text, query) => {
    const nodes = [];
    let offset = 0;
    for (const { 0: match, index } of text.matchAll(query.anyMatch)) {
      nodes.push(text.slice(offset, index), createElement("mark", {}, match));
      offset = index + match.length;
    }
    return [...nodes, text.slice(offset)];
  };

  const formatExcerpt = (text, query) => {
    const phraseIndex = text.search(query.phrase);
    const matchIndex = phraseIndex < 0 ? text.search(query.anyMatch) : phraseIndex;
    const start = matchIndex < 90 ? 0 : text.lastIndexOf(" ", matchIndex - 70) + 1;
    const end = text.indexOf(" ", Math.max(start + EXCERPT_LENGTH, matchIndex));
    return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
  };

  const createResult = (section, query, queryText) => {
    const href = `${section.url}?${new URLSearchParams({ mark: queryText })}#${section.anchor}`;
    const text = selectBestText(section, query) ?? section.prose[0] ?? "";
    const excerpt = markMatches(formatExcerpt(text, query), query);
    const className = section.code.includes(text) ? "font-monospace" : "";
    return createElement(
      "li",
      {},
      createElement("a", { href }, ...markMatches(section.title, query)),
      createElement("small", {}, section.page === section.title ? "" : section.page),
      createElement("p", { className }, ...excerpt),
    );
  };

  const showResults = (sections, queryText) => {
    const query = parseQuery(queryText);
    const matches = (query ? sections : [])
      .map((section) => ({ section, score: scoreSection(section, query) }))
      .filter(({ score }) => score > 0)
      .sort((first, second) => second.score - first.score);
    const results = matches.slice(0, MAX_RESULT_COUNT);
    document
      .getElementById("search-list")
      .replaceChildren(...results.map(({ section }) => createResult(section, query, queryText)));
    const count =
      matches.length === 1 ? "1 section matches" : `${matches.length || "No"} sections match`;
    const limit = results.length < matches.length ? ` The first ${results.length} are shown.` : "";
    document.getElementById("search-status").textContent = queryText.trim()
      ? `${count} “${queryText}”.${limit}`
      : "";
  };

  const startSearch = async (queryText) => {
    const input = document.querySelector(".bd-search-container input");
    input.value = queryText;
    input.focus();
    const sections = await loadScript(getStaticUrl("search-index.js"));
    showResults(sections, input.value);
    input.addEventListener("input", () => {
      showResults(sections, input.value);
      history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
    });
  };

  const markSection = (section, query) => {
    const selectOwn = (selector) =>
      [...section.querySelectorAll(selector)].filter(
        (element) => element.closest("section") === section && !element.closest(UNMARKED_SELECTOR),
      );
    const getText = (element) => element.textContent.replace(/\s+/g, " ").trim();
    const [prose, code] = [PROSE_SELECTOR, "pre"].map(selectOwn);
    // Bold text in a solution is a result, not a definition.
    const definitions = prose.flatMap((element, index) =>
      [...element.querySelectorAll("strong:not(.solution *)")].map((bold) => {
        return { term: getText(bold), index };
      }),
    );
    const texts = { prose: prose.map(getText), code: code.map(getText), definitions };
    const bestText = selectBestText(texts, query);
    const block = [...prose, ...code].find((element) => getText(element) === bestText);

    const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
    const textNodes = [];
    while (walker.nextNode()) textNodes.push(walker.currentNode);
    for (const node of textNodes) {
      if (node.data.search(query.anyMatch) >= 0 && !node.parentElement.closest(UNMARKED_SELECTOR)) {
        node.replaceWith(...markMatches(node.data, query));
      }
    }
    if (!isNewVisit) return;
    // A match in an exercise's title leaves its solution folded.
    const title = getText(section.querySelector("h1, h2, h3, h4, h5, h6"));
    if (!block || (query.phrase.test(title) && block.closest(".solution"))) return;
    const mark = block.querySelector("mark") ?? block;
    revealElement(mark);
    const scrollToMark = () => {
      section.scrollIntoView({ behavior: "instant" });
      if (mark.getBoundingClientRect().bottom > 0.7 * innerHeight) {
        mark.scrollIntoView({ behavior: "instant", block: "center" });
      }
    };
    // The browser scrolls to the fragment while the page loads, unless the reader has taken over.
    const controller = new AbortController();
    const { signal } = controller;
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => controller.abort(), { once: true });
    }
    for (const type of ["DOMContentLoaded", "load"]) {
      addEventListener(type, () => requestAnimationFrame(scrollToMark), { signal });
    }
  };

  const parameters = new URLSearchParams(location.search);
  const markQuery = parseQuery(parameters.get("mark") ?? "");
  const target = getFragmentTarget();
  if (document.getElementById("search-list")) startSearch(parameters.get("q") ?? "");
  else if (markQuery && target?.matches("section")) markSection(target, markQuery);
}
