// A chart on the page as a file that stands alone.
import { saveFile } from "./saving.js";

const PAINT = ["fill", "stroke", "stroke-width", "stroke-dasharray", "stroke-linecap", "opacity", "font-weight"];
const PNG_SCALE = 3;

/**
 * @param {SVGSVGElement} chart
 * @param {"svg" | "png"} format
 */
export async function saveChart(chart, format) {
  const name = `brierly-${chart.dataset.chart}.${format}`;
  const markup = standalone(chart);
  if (format === "svg") return saveFile(name, markup, "image/svg+xml");
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const canvas = document.createElement("canvas");
  canvas.width = chart.viewBox.baseVal.width * PNG_SCALE;
  canvas.height = chart.viewBox.baseVal.height * PNG_SCALE;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  canvas.toBlob((png) => png && saveFile(name, png, "image/png"));
}

/**
 * The chart with the stylesheet's colours written into it.
 * @param {SVGSVGElement} chart
 */
function standalone(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  [...chart.children].forEach((mark, index) => {
    const style = getComputedStyle(mark);
    for (const property of PAINT) copy.children[index]?.setAttribute(property, style.getPropertyValue(property));
  });
  const style = getComputedStyle(chart);
  const { width, height } = chart.viewBox.baseVal;
  const attributes = { width, height, "font-family": style.fontFamily, "font-size": style.fontSize };
  for (const [name, value] of Object.entries(attributes)) copy.setAttribute(name, String(value));
  const backdrop = document.createElementNS(chart.namespaceURI, "rect");
  backdrop.setAttribute("width", "100%");
  backdrop.setAttribute("height", "100%");
  backdrop.setAttribute("fill", style.getPropertyValue("--card").trim());
  copy.prepend(backdrop);
  return new XMLSerializer().serializeToString(copy);
}
