// Enlarge a figure in a dialog, and fetch a slider's frames before it moves.
{
  const enlargeImage = ({ src, alt, naturalWidth }) => {
    const dialog = Object.assign(document.createElement("dialog"), { className: "figure-dialog" });
    const image = Object.assign(new Image(), { src, alt });
    image.style.setProperty("--natural-width", `${naturalWidth}px`);
    const button = Object.assign(document.createElement("button"), { textContent: "Close" });
    dialog.append(button, image);
    dialog.onclick = () => dialog.close();
    dialog.onclose = () => dialog.remove();
    document.body.append(dialog);
    dialog.showModal();
  };

  for (const link of document.querySelectorAll(".figure-link")) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      enlargeImage(link.querySelector("img"));
    });
  }

  for (const slider of document.querySelectorAll(".isl-slider")) {
    const control = slider.querySelector("input");
    const preloadFrames = () => {
      const frames = JSON.parse(control.dataset.frames);
      slider.frameImages ??= frames.map(([, src]) => Object.assign(new Image(), { src }));
    };
    slider.addEventListener("pointerenter", preloadFrames);
    control.addEventListener("focus", preloadFrames);
    slider.addEventListener("input", () => {
      slider.querySelector(".figure-link").href = slider.querySelector("img").src;
    });
  }

  // Printing does not wait for a slow image, so the rest are fetched once the page has loaded.
  const loadAllImages = () => {
    for (const image of document.images) image.loading = "eager";
  };
  addEventListener("load", () => setTimeout(loadAllImages, 500));
  addEventListener("beforeprint", loadAllImages);
}
