// A chart on the page as a file that stands alone.
import { saveFile } from "./saving.js";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "opacity", "font-weight"];
const PNG_SCALE = 3;
const CAPTION = { size: 10, lineHeight: 13, letterWidth: 5.6, margin: 8 };

/**
 * @param {SVGSVGElement} chart
 * @param {"svg" | "png"} format
 */
export async function saveChart(chart, format) {
  const name = `brierly-${chart.dataset.chart}.${format}`;
  const file = standalone(chart);
  const markup = new XMLSerializer().serializeToString(file);
  if (format === "svg") return saveFile(name, markup, "image/svg+xml");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = file.viewBox.baseVal.width * PNG_SCALE;
  canvas.height = file.viewBox.baseVal.height * PNG_SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && saveFile(name, png, "image/png"));
}

/**
 * The chart with the stylesheet's colours written into it, and what was scored below it.
 * @param {SVGSVGElement} chart
 */
function standalone(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  [...chart.children].forEach((mark, index) => {
    const style = getComputedStyle(mark);
    for (const property of PAINT) copy.children[index]?.setAttribute(property, style.getPropertyValue(property));
  });
  const style = getComputedStyle(chart);
  const { width, height: top } = chart.viewBox.baseVal;
  const lines = captionLines(chart, Math.floor((width - 2 * CAPTION.margin) / CAPTION.letterWidth));
  lines.forEach((line, index) => {
    const text = copy.appendChild(document.createElementNS(chart.namespaceURI, "text"));
    text.textContent = line;
    text.setAttribute("x", String(CAPTION.margin));
    text.setAttribute("y", String(top + (index + 1) * CAPTION.lineHeight));
    text.setAttribute("font-size", String(CAPTION.size));
    text.setAttribute("fill", style.getPropertyValue("--muted").trim());
  });
  const height = top + lines.length * CAPTION.lineHeight + CAPTION.margin;
  const viewBox = `0 0 ${width} ${height}`;
  const attributes = { width, height, viewBox, "font-family": style.fontFamily, "font-size": style.fontSize };
  for (const [name, value] of Object.entries(attributes)) copy.setAttribute(name, String(value));
  const backdrop = document.createElementNS(chart.namespaceURI, "rect");
  backdrop.setAttribute("width", "100%");
  backdrop.setAttribute("height", "100%");
  backdrop.setAttribute("fill", style.getPropertyValue("--card").trim());
  copy.prepend(backdrop);
  return copy;
}

/**
 * @param {SVGSVGElement} chart
 * @param {number} longest SVG does not wrap text.
 */
function captionLines(chart, longest) {
  const above = chart.closest("figure")?.previousElementSibling;
  const sources = [above?.matches("[data-caption]") ? above : null, chart.closest("section[id], #result")?.querySelector(".read-back")];
  const text = sources.map((source) => source?.textContent ?? "").join(" ");
  return text.match(new RegExp(`\\S.{0,${longest - 1}}(?=\\s|$)|\\S{${longest}}`, "gu")) ?? [];
}
