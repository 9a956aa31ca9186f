// Draws the night's page as one picture. The phone does it, because the phone has fonts for every name.
const WIDTH = 1080, MARGIN = 60, MOST_PICTURES = 4;
const SERIF = getComputedStyle(document.body).fontFamily;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Each part of the picture is a height, and a function that draws it from y = 0.
const words = (text, size, colour) => [size * 1.5, (pen) => {
  Object.assign(pen, { font: `${size}px ${SERIF}`, fillStyle: colour, textAlign: "center" });
  pen.fillText(text.trim(), WIDTH / 2, size, WIDTH - 2 * MARGIN);
}];
const heading = (text) => words(text, 44, "#e9bb5a");
const gap = [30, () => {}];

function chart(svg) {
  const scale = (WIDTH - 2 * MARGIN) / svg.viewBox.baseVal.width;
  return [svg.viewBox.baseVal.height * scale, (pen) => {
    pen.transform(scale, 0, 0, scale, MARGIN, 0);
    for (const line of all("polyline", svg)) {
      const style = getComputedStyle(line);
      Object.assign(pen, { strokeStyle: style.stroke, lineWidth: parseFloat(style.strokeWidth) });
      pen.setLineDash(style.strokeDasharray.split(",").map(parseFloat).filter(Number.isFinite));
      pen.stroke(new Path2D(`M${line.getAttribute("points")}`));
    }
    for (const label of all("text", svg)) {
      Object.assign(pen, { font: `13px ${SERIF}`, fillStyle: getComputedStyle(label).fill });
      pen.fillText(label.textContent, label.x.baseVal[0].value, label.y.baseVal[0].value);
    }
  }];
}

async function pictures() {
  const images = all(".round img").slice(-MOST_PICTURES).map(({ src }) => Object.assign(new Image(), { src }));
  await Promise.allSettled(images.map((image) => image.decode()));
  const shown = images.filter((image) => image.naturalWidth);
  const side = (WIDTH - 2 * MARGIN) / MOST_PICTURES;
  return [shown.length ? side : 0, (pen) => shown.forEach((image, index) => {
    const scale = (side - 16) / Math.max(image.width, image.height);
    const [width, height] = [image.width * scale, image.height * scale];
    pen.drawImage(image, WIDTH / 2 + (index + 0.5 - shown.length / 2) * side - width / 2, (side - height) / 2, width, height);
  })];
}

async function draw() {
  const title = document.querySelector("h1").textContent;
  const parts = [
    words(document.getElementById("tavern").textContent, 30, "#cdb78f"), words(title, 60, "#f6ebcf"), gap,
    ...all(".winnings").flatMap((card) => [heading(card.querySelector("h2").textContent), chart(card.querySelector("svg")), gap]),
    ...all("#honours dt").flatMap((honour) => [heading(honour.textContent), words(honour.nextElementSibling.textContent, 34, "#f6ebcf")]),
    gap, await pictures(),
  ];
  const height = parts.reduce((sum, [part]) => sum + part, 2 * MARGIN);
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#23160c", strokeStyle: "#b98c3c", lineWidth: 4 });
  pen.fillRect(0, 0, WIDTH, height);
  pen.strokeRect(20, 20, WIDTH - 40, height - 40);
  pen.translate(0, MARGIN);
  for (const [partHeight, drawPart] of parts) {
    pen.save();
    drawPart(pen);
    pen.restore();
    pen.translate(0, partHeight);
  }
  canvas.toBlob((blob) => Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: `${title}.png` }).click());
}

document.getElementById("night-image").addEventListener("click", draw);
