// Load scripts on demand, and save downloads. On a file: URL a script is the only way to read data.

/** Run the script at `url`, and resolve to the `payload` that it sets on its own element. */
function loadScript(url) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: url });
    script.onload = () => resolve(script.payload);
    script.onerror = () => reject(new Error(`${url} could not be loaded`));
    document.head.append(script);
  });
}

function getStaticUrl(fileName) {
  return `${document.documentElement.dataset.content_root}_static/${fileName}`;
}

// On a file: URL, browsers ignore `download` unless the link points to a blob.
if (location.protocol === "file:") {
  for (const link of document.querySelectorAll(".downloads a")) {
    link.addEventListener("click", async (event) => {
      if (link.protocol === "blob:") return;
      event.preventDefault();
      const content = await loadScript(`${link.href}.js`);
      link.href = URL.createObjectURL(new Blob([content], { type: "application/x-ipynb+json" }));
      link.click();
    });
  }
}
