/* The battle map on a canvas. In world units, neighbouring cells' centres are 1 apart. */
"use strict";

var HEX_PITCH = Math.sqrt(3) / 2;
var HEX_TIP = 1 / Math.sqrt(3);
// A colour, and the strokes of a mark, so that colour alone tells nothing.
var SURFACE_LOOKS = {
  flat: ["#8a939c"],
  uneven: ["#b8a05a", [-0.05, 0, 0.05, 0]],
  rocky: ["#a98a72", [-0.2, 0.15, 0, -0.15], [0, -0.15, 0.2, 0.15]],
  forest: ["#4ea05a", [0, -0.3, 0, 0.3]],
  ruins: ["#b0705a", [0, -0.3, 0, 0.3], [-0.3, 0, 0.3, 0]],
  unstable: ["#a874b8", [-0.2, -0.2, 0.2, 0.2], [-0.2, 0.2, 0.2, -0.2]],
  swamp: ["#3f9a92", [-0.3, 0, 0.3, 0]]
};
var picture = { file: null, image: null };

function drawMap(canvas, map, redraw) {
  var pen = canvas.getContext("2d");
  var style = getComputedStyle(document.body);
  var hex = map.grid === "hex";
  var ratio = window.devicePixelRatio || 1;
  canvas.width = canvas.clientWidth * ratio;
  canvas.height = canvas.clientHeight * ratio;

  function ink(name) { return style.getPropertyValue("--" + name).trim(); }
  function centre(cell) { return hex ? [cell[0] + cell[1] / 2, cell[1] * HEX_PITCH] : [cell[0], cell[1]]; }

  function outline(cell) {
    var at = centre(cell);
    var t = HEX_TIP;
    var corners = hex
      ? [[0, -t], [0.5, -t / 2], [0.5, t / 2], [0, t], [-0.5, t / 2], [-0.5, -t / 2]]
      : [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    corners.forEach(function (corner, i) { pen[i ? "lineTo" : "moveTo"](at[0] + corner[0], at[1] + corner[1]); });
    pen.closePath();
  }

  function shade(cells, colour, alpha, strokes) {
    pen.fillStyle = pen.strokeStyle = colour;
    pen.globalAlpha = alpha;
    pen.beginPath();
    cells.forEach(outline);
    pen.fill();
    pen.globalAlpha = 0.7;
    pen.beginPath();
    cells.map(centre).forEach(function (at) {
      strokes.forEach(function (line) {
        pen.moveTo(at[0] + line[0], at[1] + line[1]);
        pen.lineTo(at[0] + line[2], at[1] + line[3]);
      });
    });
    pen.stroke();
    pen.globalAlpha = 1;
  }

  function cellsOf(runs) {
    var cells = [];
    runs.forEach(function (run) { for (var i = 0; i < run[2]; i++) cells.push([run[0] + i, run[1]]); });
    return cells;
  }

  function frame() {
    var standing = map.tokens.filter(function (token) { return !token.down; });
    var points = (standing.length ? standing : map.tokens).map(function (token) { return centre(token.at); });
    if (!points.length) points = [centre(map.walls[0] || [8, 8])];
    var spans = [0, 1].map(function (axis) {
      var values = points.map(function (point) { return point[axis]; });
      return [Math.min.apply(null, values) - 3, Math.max.apply(null, values) + 3];
    });
    var fit = Math.min(canvas.width / (spans[0][1] - spans[0][0]), canvas.height / (spans[1][1] - spans[1][0]));
    var scale = Math.max(canvas.height / 40, Math.min(fit, canvas.height / 12));
    var active = map.tokens.filter(function (token) { return token.active; })[0];
    var middle = active && scale > fit ? centre(active.at) : spans.map(function (span) { return (span[0] + span[1]) / 2; });
    return { scale: scale, x: middle[0], y: middle[1] };
  }

  function drawPicture() {
    if (picture.file !== map.picture.file) {
      picture = { file: map.picture.file, image: new Image() };
      picture.image.onload = redraw;
      picture.image.src = "picture?" + picture.file;
    }
    var image = picture.image;
    var pixels = map.picture.pixels_per_cell;
    if (!image.naturalWidth) return;
    pen.globalAlpha = 0.55;
    pen.drawImage(image, (map.picture.x || 0) - 0.5, (map.picture.y || 0) - 0.5, image.naturalWidth / pixels, image.naturalHeight / pixels);
    pen.globalAlpha = 1;
  }

  function drawGrid() {
    var pitch = hex ? HEX_PITCH : 1;
    var across = Math.ceil(canvas.width / view.scale / 2) + 1;
    var down = Math.ceil(canvas.height / view.scale / pitch / 2) + 1;
    pen.beginPath();
    for (var y = Math.round(view.y / pitch) - down; y <= view.y / pitch + down; y++) {
      var middle = Math.round(view.x - (hex ? y / 2 : 0));
      for (var x = middle - across; x <= middle + across; x++) outline([x, y]);
    }
    pen.strokeStyle = ink("line");
    pen.stroke();
  }

  function drawToken(token) {
    var at = centre(token.at);
    var hue = ink({ players: "green", enemies: "red" }[token.side] || "muted");
    pen.save();
    pen.translate(at[0], at[1]);
    pen.beginPath();
    if (token.side === "players") pen.arc(0, 0, 0.43, 0, 2 * Math.PI);
    else if (token.side === "enemies") pen.rect(-0.4, -0.4, 0.8, 0.8);
    else [[0.5, 0], [0, 0.5], [-0.5, 0], [0, -0.5]].forEach(function (p) { pen.lineTo(p[0], p[1]); });
    pen.fillStyle = token.down ? ink("back") : hue;
    pen.fill();
    if (token.active) {
      pen.beginPath();
      pen.arc(0, 0, 0.62, 0, 2 * Math.PI);
      pen.strokeStyle = ink("amber");
      pen.lineWidth = 0.09;
      pen.stroke();
    }
    pen.scale(0.01, 0.01);
    pen.font = "bold 42px Tracker, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = token.down ? hue : ink("ink");
    pen.fillText(token.down ? "×" : token.label, 0, 2, 76);
    pen.restore();
  }

  var view = frame();
  pen.fillStyle = ink("card");
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.setTransform(view.scale, 0, 0, view.scale, canvas.width / 2 - view.x * view.scale, canvas.height / 2 - view.y * view.scale);
  pen.lineWidth = ratio / view.scale;
  if (map.picture) drawPicture();
  var patches = {};
  map.surfaces.forEach(function (patch) { (patches[patch[2]] = patches[patch[2]] || []).push(patch); });
  Object.keys(patches).forEach(function (surface) {
    var look = SURFACE_LOOKS[surface] || SURFACE_LOOKS.swamp;
    shade(patches[surface], look[0], 0.3, look.slice(1));
  });
  shade(map.walls, ink("muted"), 1, []);
  drawGrid();
  shade(cellsOf(map.reach), ink("blue"), 0.25, []);
  shade(cellsOf(map.risky), ink("amber"), 0.15, [[-0.3, 0.3, 0.3, -0.3]]);
  map.tokens.filter(function (token) { return token.down; }).forEach(drawToken);
  map.tokens.filter(function (token) { return !token.down; }).forEach(drawToken);
}
