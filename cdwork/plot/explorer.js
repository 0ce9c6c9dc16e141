"use strict";
// Draws `data` on a canvas. Users' words enter the page only as text nodes.
const byId = (id) => document.getElementById(id);
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const snapshot = document.createElement("canvas");
const { text, words, source, target, weight } = data;
const heaviest = weight.reduce((a, b) => Math.max(a, b), 0);
const edgesOf = words.map(() => []);
weight.forEach((_, edge) => [source, target].forEach((end) => edgesOf[end[edge]].push(edge)));
const otherEnd = (edge, word) => (source[edge] === word ? target[edge] : source[edge]);

const bySize = [...words.keys()].sort((a, b) => data.radius[b] - data.radius[a]);
let method, hidden, camera, drawnAt, settling;
let labelled = []; // the box of each label that is drawn
let chosen = {}; // { word } or { edge }
const screenX = (word) => data.x[word] * camera.zoom + camera.x;
const screenY = (word) => data.y[word] * camera.zoom + camera.y;
const radius = (word) => Math.max(1.5, data.radius[word] * Math.min(camera.zoom, 1.8));
const visible = (word) => !hidden.has(method.theme[word]);
const colour = (word) => method.themes[method.theme[word]].colour;

function add(parent, tag, content = "", properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: content }, properties));
}

function drawEdges(edges, alpha) {
  const batches = new Map();
  for (const edge of edges) {
    const [a, b] = [source[edge], target[edge]];
    if (!visible(a) || !visible(b)) continue;
    const ink = method.theme[a] === method.theme[b] ? colour(a) : "#8c8c8c";
    const key = ink + Math.round(4 * Math.sqrt(weight[edge] / heaviest));
    if (!batches.has(key)) batches.set(key, []);
    batches.get(key).push(a, b);
  }
  pen.globalAlpha = alpha;
  for (const [key, ends] of batches) {
    pen.strokeStyle = key.slice(0, 7);
    pen.lineWidth = (0.5 + 0.12 * key[7] ** 2) * (alpha > 0.8 ? 1.6 : 1);
    for (let i = 0; i < ends.length; i += 2) {
      pen.beginPath();
      pen.moveTo(screenX(ends[i]), screenY(ends[i]));
      pen.lineTo(screenX(ends[i + 1]), screenY(ends[i + 1]));
      pen.stroke();
    }
  }
}

function draw() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  if (!width || !height) return;
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const litEdges = "word" in chosen ? edgesOf[chosen.word] : "edge" in chosen ? [chosen.edge] : [];
  const lit = new Set([...("word" in chosen ? [chosen.word] : []), ...litEdges.flatMap((e) => [source[e], target[e]])]);
  drawEdges(weight.keys(), (lit.size ? 0.1 : 0.45) * Math.min(1, (900 / weight.length) ** 0.3));
  drawEdges(litEdges, 0.9);

  const inView = (word) => visible(word) && Math.abs(screenX(word) / width - 0.5) < 0.6 && Math.abs(screenY(word) / height - 0.5) < 0.6;
  const shown = [...lit, ...bySize.filter((word) => !lit.has(word))].filter(inView);
  const sure = (word) => (data.confidence && method === data.methods[0] ? Math.min(1, Math.max(0.2, (data.confidence[word] - 0.3) / 0.6)) : 1);
  for (const word of [...shown].reverse()) {
    pen.beginPath();
    pen.arc(screenX(word), screenY(word), radius(word), 0, 7);
    [pen.globalAlpha, pen.fillStyle] = [1, "#fff"];
    pen.fill();
    [pen.globalAlpha, pen.fillStyle] = [lit.size && !lit.has(word) ? 0.15 : 0.6 * sure(word), colour(word)];
    pen.fill();
    [pen.strokeStyle, pen.lineWidth] = [colour(word), 1];
    pen.stroke();
  }
  Object.assign(pen, { globalAlpha: lit.size ? 0.25 : 1, strokeStyle: "#c8402f", lineWidth: 1.6 });
  for (const word of (method.changed ?? []).filter(inView)) {
    pen.beginPath();
    pen.arc(screenX(word), screenY(word), Math.max(radius(word) + 2, 9), 0, 7);
    pen.stroke();
  }
  if ("word" in chosen && visible(chosen.word)) {
    pen.beginPath();
    pen.arc(screenX(chosen.word), screenY(chosen.word), Math.max(radius(chosen.word) + 4, 17), 0, 7);
    Object.assign(pen, { globalAlpha: 1, strokeStyle: "#1c1c1c", lineWidth: 2 });
    pen.stroke();
  }

  // Larger words claim their room first, so zooming in reveals more labels.
  Object.assign(pen, { font: `12px ${getComputedStyle(canvas).fontFamily}`, textAlign: "center", textBaseline: "middle", fillStyle: "#1c1c1c" });
  labelled = [];
  for (const word of shown) {
    const [x, y, half] = [screenX(word), screenY(word), pen.measureText(data.labels[word]).width / 2];
    if (labelled.some((box) => Math.abs(box.x - x) < box.half + half && Math.abs(box.y - y) < 12)) continue;
    pen.globalAlpha = lit.size && !lit.has(word) ? 0.25 : 1;
    pen.fillText(data.labels[word], x, y);
    if (labelled.push({ word, x, y, half }) >= 400) break;
  }
  [snapshot.width, snapshot.height] = [canvas.width, canvas.height];
  snapshot.getContext("2d").drawImage(canvas, 0, 0);
  drawnAt = { ...camera };
}

// While the camera moves, slide the last picture; redraw once it rests. That stays smooth at any size.
function moveCamera(factor, aboutX, aboutY, shiftX = 0, shiftY = 0) {
  factor = Math.min(Math.max(camera.zoom * factor, 0.02), 40) / camera.zoom;
  camera = {
    zoom: camera.zoom * factor,
    x: aboutX + (camera.x - aboutX) * factor + shiftX,
    y: aboutY + (camera.y - aboutY) * factor + shiftY,
  };
  const scale = camera.zoom / drawnAt.zoom;
  pen.globalAlpha = 1;
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  pen.drawImage(snapshot, camera.x - drawnAt.x * scale, camera.y - drawnAt.y * scale, canvas.clientWidth * scale, canvas.clientHeight * scale);
  clearTimeout(settling);
  settling = setTimeout(draw, 120);
}

function fit() {
  const range = (values) => [values.reduce((a, b) => Math.min(a, b)) - 30, values.reduce((a, b) => Math.max(a, b)) + 30];
  const [[left, right], [top, bottom]] = [range(data.x), range(data.y)];
  const zoom = Math.min(canvas.clientWidth / (right - left), canvas.clientHeight / (bottom - top), 2.5);
  camera = { zoom, x: (canvas.clientWidth - zoom * (left + right)) / 2, y: (canvas.clientHeight - zoom * (top + bottom)) / 2 };
  draw();
}

function choose(choice) {
  chosen = choice;
  const panel = byId("details");
  panel.replaceChildren();
  const row = (name, value, onclick) => {
    if (value === undefined) return;
    const line = add(panel, "div");
    add(line, onclick ? "button" : "span", name, { onclick });
    add(line, "span", value);
  };
  const documents = (lists, item) => {
    add(panel, "h4", text.documents);
    if (!lists) add(panel, "p", text.noDocuments);
    for (const [heading, passage] of lists?.[item] ?? []) {
      const line = add(panel, "p");
      add(line, "small", data.headings[heading]);
      passage.split("\x01").forEach((piece, i) => add(line, i % 2 ? "mark" : "span", piece));
    }
  };
  const links = (items, name, choice) => {
    const list = add(panel, "nav");
    for (const item of items) add(list, "button", name(item), { onclick: () => choose(choice(item)) });
  };
  const { word, edge } = chosen;
  if (word !== undefined) {
    add(panel, "h3", words[word]);
    add(panel, "div", `${text.theme} ${method.themes[method.theme[word]].name}`);
    row(text.frequency, data.frequency?.[word]);
    row(text.strength, data.strength[word]);
    if (method === data.methods[0]) row(text.confidence, data.confidence?.[word]);
    add(panel, "h4", `${text.neighbours} (${edgesOf[word].length})`);
    links([...edgesOf[word]].sort((a, b) => weight[b] - weight[a]), (each) => words[otherEnd(each, word)], (each) => ({ edge: each }));
    documents(data.wordDocuments, word);
  } else if (edge !== undefined) {
    add(panel, "h3", `${words[source[edge]]} — ${words[target[edge]]}`);
    row(text.weight, weight[edge]);
    row(text.shared, data.shared?.[edge]);
    for (const end of [source[edge], target[edge]]) row(words[end], data.frequency?.[end] ?? "", () => choose({ word: end }));
    documents(data.edgeDocuments, edge);
  } else {
    add(panel, "p", choice.message ?? `${text.hint} ${data.cut ? text.cut : ""}`);
    if (method.changed && !choice.message) {
      add(panel, "h4", method.changed.length ? `${text.changed} (${method.changed.length})` : text.unchanged, { id: "changed" });
      links(method.changed, (each) => words[each], (each) => ({ word: each }));
    }
  }
  byId("themes").classList.toggle("short", word !== undefined || edge !== undefined);
  panel.parentElement.scrollTop = 0;
  draw();
}

function pick(x, y) {
  const label = labelled.find((box) => Math.abs(box.x - x) <= box.half + 2 && Math.abs(box.y - y) <= 7);
  if (label) return { word: label.word };
  let [best, nearest] = [{}, 4];
  for (const word of bySize.filter(visible)) {
    const gap = Math.hypot(screenX(word) - x, screenY(word) - y) - radius(word);
    if (gap < nearest) [best, nearest] = [{ word }, gap];
  }
  if ("word" in best) return best;
  for (const edge of weight.keys()) {
    const [a, b] = [source[edge], target[edge]];
    if (!visible(a) || !visible(b)) continue;
    const [dx, dy, px, py] = [screenX(b) - screenX(a), screenY(b) - screenY(a), x - screenX(a), y - screenY(a)];
    const along = Math.min(1, Math.max(0, (px * dx + py * dy) / (dx * dx + dy * dy)));
    const gap = Math.hypot(px - along * dx, py - along * dy) - (a === chosen.word || b === chosen.word ? 2 : 0);
    if (gap < nearest) [best, nearest] = [{ edge }, gap];
  }
  return best;
}

function search() {
  const query = byId("search").value.trim();
  const same = (word) => word.toLowerCase() === query.toLowerCase();
  const within = (word) => word.toLowerCase().includes(query.toLowerCase());
  const exact = words.includes(query) ? words.indexOf(query) : bySize.find((each) => same(words[each]));
  // A word that was typed in full is explained, rather than taken for part of another.
  const absent = exact === undefined ? data.absent.find(([word]) => same(word)) : undefined;
  const word = exact ?? (absent ? undefined : bySize.find((each) => within(words[each])));
  if (!query) return choose({});
  if (word === undefined) {
    const [name, reason, about] = absent ?? data.absent.find(([each]) => within(each)) ?? ["", "missing"];
    return choose({ message: text[reason].replace(/{(word|about)}/g, (_, key) => (key === "word" ? name : about)) });
  }
  if (!visible(word)) byId(`theme${method.theme[word]}`).click();
  const zoom = Math.max(camera.zoom, 1.2);
  camera = { zoom, x: canvas.clientWidth / 2 - data.x[word] * zoom, y: canvas.clientHeight / 2 - data.y[word] * zoom };
  choose({ word });
}

function showMethod() {
  method = data.methods[byId("method").selectedIndex];
  hidden = new Set();
  byId("themes").replaceChildren();
  for (const number of [...method.themes.keys()].slice(1).concat(method.theme.includes(0) ? [0] : [])) {
    const line = add(byId("themes"), "label");
    const toggle = () => (hidden.delete(number) || hidden.add(number), draw());
    const box = add(line, "input", "", { type: "checkbox", checked: true, id: `theme${number}`, onchange: toggle });
    box.style.accentColor = method.themes[number].colour;
    add(line, "span", method.themes[number].name);
  }
  if (!camera) fit();
  choose({});
}

let press;
canvas.onpointerdown = (event) => {
  if (!event.isPrimary) return (press = undefined); // a second finger starts a pinch
  press = { x: event.offsetX, y: event.offsetY, travelled: 0 };
  canvas.setPointerCapture(event.pointerId);
};
canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
  if (!press) return;
  moveCamera(1, 0, 0, x - press.x, y - press.y);
  press = { x, y, travelled: press.travelled + Math.hypot(x - press.x, y - press.y) };
};
canvas.onpointercancel = () => (press = undefined); // the page has taken the touch, to scroll
canvas.onpointerup = (event) => {
  if (press?.travelled < 4) choose(pick(event.offsetX, event.offsetY));
  press = undefined;
};
canvas.addEventListener("wheel", (event) => {
  // A plain wheel scrolls the page. A touchpad's pinch arrives as a wheel with Ctrl.
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  moveCamera(Math.exp(Math.max(-20, Math.min(20, -event.deltaY)) / 100), event.offsetX, event.offsetY);
}, { passive: false });
let pinch;
for (const name of ["touchstart", "touchmove", "touchend"]) {
  canvas.addEventListener(name, (event) => {
    if (event.touches.length !== 2) return (pinch = undefined);
    if (event.cancelable) event.preventDefault();
    const [[a, b], box] = [event.touches, canvas.getBoundingClientRect()];
    const [x, y] = [(a.clientX + b.clientX) / 2 - box.left, (a.clientY + b.clientY) / 2 - box.top];
    const apart = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1;
    if (pinch) moveCamera(apart / pinch.apart, pinch.x, pinch.y, x - pinch.x, y - pinch.y);
    pinch = { x, y, apart };
  }, { passive: false });
}
for (const [id, factor] of [["zoomIn", 1.5], ["zoomOut", 1 / 1.5]]) {
  Object.assign(byId(id), { title: text[id], onclick: () => moveCamera(factor, canvas.clientWidth / 2, canvas.clientHeight / 2) });
}
Object.assign(byId("reset"), { textContent: text.reset, onclick: fit });
Object.assign(byId("search"), { placeholder: text.search, ariaLabel: text.search, oninput: search });
Object.assign(byId("method"), { title: text.method, onchange: showMethod, hidden: data.methods.length < 2 });
for (const word of words.slice(0, 5000)) add(byId("words"), "option", "", { value: word });
for (const each of data.methods) add(byId("method"), "option", each.name);
showMethod();
new ResizeObserver(fit).observe(canvas);
