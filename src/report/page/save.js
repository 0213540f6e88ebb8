// Saves a chart as an SVG that stands alone: with its title, caption, source and styles.

const STYLES = [
  "fill", "fill-opacity", "stroke", "stroke-width", "stroke-linecap", "opacity", "paint-order",
  "font-family", "font-size", "font-weight",
];
const MARGIN = 14;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, String(value)));
  made.append(...children);
  return made;
}

/**
 * Copies of a chart's marks that need no style sheet.
 * @param {SVGSVGElement} chart
 */
function styledMarks(chart) {
  return [...chart.children].map((mark) => {
    const [copy, style] = [/** @type {Element} */ (mark.cloneNode(true)), getComputedStyle(mark)];
    STYLES.forEach((name) => copy.setAttribute(name, style.getPropertyValue(name)));
    copy.removeAttribute("class");
    return copy;
  });
}

/**
 * @param {Element} figure
 * @param {SVGSVGElement} chart
 */
function standAlone(figure, chart) {
  const { width, height } = chart.viewBox.baseVal;
  let y = MARGIN;
  /** @type {(source: Element | null, size: number) => Element[]} */
  const lines = (source, size) => {
    const { color, fontWeight } = getComputedStyle(source ?? figure);
    const most = Math.floor(width / (0.58 * size));
    const texts = source?.textContent?.match(new RegExp(`\\S.{0,${most}}(?=\\s|$)|\\S{1,${most}}`, "gu")) ?? [];
    const style = { x: MARGIN, fill: color, "font-size": size, "font-weight": fontWeight };
    return texts.map((text) => shape("text", { ...style, y: (y += 1.35 * size) }, text));
  };
  const heading = [...lines(figure.querySelector("h3"), 16), ...lines(figure.querySelector("p"), 11)];
  const marks = shape("g", { transform: `translate(${MARGIN} ${y + MARGIN})` }, ...styledMarks(chart));
  y += height + 1.5 * MARGIN;
  const source = lines(document.querySelector("footer p"), 9);

  const size = { width: width + 2 * MARGIN, height: Math.ceil(y + MARGIN) };
  const frame = { width: 2 * size.width, height: 2 * size.height, viewBox: `0 0 ${size.width} ${size.height}` };
  const title = shape("title", {}, chart.getAttribute("aria-label") ?? "");
  const paper = shape("rect", { ...size, fill: getComputedStyle(figure).backgroundColor });
  return shape("svg", { ...frame, "font-family": "system-ui, sans-serif" }, title, paper, ...heading, marks, ...source);
}

/**
 * @param {string} name
 * @param {Blob} file
 */
export function download(name, file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

/** @param {ParentNode} report */
export function offerCharts(report) {
  for (const figure of report.querySelectorAll("figure")) {
    const chart = /** @type {SVGSVGElement} */ (figure.querySelector("svg"));
    figure.querySelector("button")?.addEventListener("click", () => {
      const text = new XMLSerializer().serializeToString(standAlone(figure, chart));
      const name = chart.getAttribute("aria-label")?.toLowerCase().replaceAll(" ", "-");
      download(`${name}.svg`, new Blob([text], { type: "image/svg+xml" }));
    });
  }
}
