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
var HEALTH_LEFT = { wounded: 0.75, badly_wounded: 0.45, near_death: 0.2 };
var POSTURE_MARKS = { crouched: [[-0.28, -0.12], [0, 0.2], [0.28, -0.12]], prone: [[-0.3, 0], [0.3, 0]] };
var picture = { file: null, image: null };

function drawMap(canvas, map, redraw) {
  var pen = canvas.getContext("2d");
  var style = getComputedStyle(document.body);
  var hex = map.grid === "hex";
  var flat = hex && map.flat_top;
  var ratio = window.devicePixelRatio || 1;
  canvas.width = canvas.clientWidth * ratio;
  canvas.height = canvas.clientHeight * ratio;

  function ink(name) { return style.getPropertyValue("--" + name).trim(); }
  function centre(cell) {
    if (flat) return [cell[0] * HEX_PITCH, cell[1] + cell[0] / 2];
    return hex ? [cell[0] + cell[1] / 2, cell[1] * HEX_PITCH] : [cell[0], cell[1]];
  }

  function trace(points) {
    points.forEach(function (point, i) { pen[i ? "lineTo" : "moveTo"](point[0], point[1]); });
  }

  function stroke(colour, width) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }

  function outline(cell) {
    var at = centre(cell);
    var t = HEX_TIP;
    var corners = hex
      ? [[0, -t], [0.5, -t / 2], [0.5, t / 2], [0, t], [-0.5, t / 2], [-0.5, -t / 2]]
      : [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    trace(corners.map(function (corner) { return [at[0] + corner[flat ? 1 : 0], at[1] + corner[flat ? 0 : 1]]; }));
    pen.closePath();
  }

  function cellsUnder(token) {
    var cells = [];
    var r = token.radius;
    for (var y = -r; y <= r; y++)
      for (var x = -r; x <= r; x++)
        if (!hex || Math.abs(x + y) <= r) cells.push([token.at[0] + x, token.at[1] + y]);
    return cells;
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
    var points = [];
    (standing.length ? standing : map.tokens).forEach(function (token) {
      var at = centre(token.at);
      points.push([at[0] - token.radius, at[1] - token.radius], [at[0] + token.radius, at[1] + token.radius]);
    });
    if (!points.length) points = [centre(map.walls[0] || (map.lines[0] || {}).from || [8, 8])];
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
    // Flat-topped hexes stand in columns as the others lie in rows.
    var pitch = hex ? HEX_PITCH : 1;
    var along = flat ? view.y : view.x;
    var athwart = flat ? view.x : view.y;
    var cells = Math.ceil((flat ? canvas.height : canvas.width) / view.scale / 2) + 1;
    var rows = Math.ceil((flat ? canvas.width : canvas.height) / view.scale / pitch / 2) + 1;
    pen.beginPath();
    for (var row = Math.round(athwart / pitch) - rows; row <= athwart / pitch + rows; row++) {
      var middle = Math.round(along - (hex ? row / 2 : 0));
      for (var i = middle - cells; i <= middle + cells; i++) outline(flat ? [row, i] : [i, row]);
    }
    pen.strokeStyle = ink("line");
    pen.stroke();
  }

  function drawLines() {
    pen.lineCap = "square";
    pen.beginPath();
    map.lines.forEach(function (line) { if (!line.door) trace([centre(line.from), centre(line.to)]); });
    stroke(ink("back"), 0.17);
    stroke(ink("text"), 0.11);
  }

  // Closed is a slab, and open has its two leaves swung aside.
  function drawDoor(door) {
    var from = centre(door.from);
    var to = centre(door.to);
    var length = Math.sqrt(Math.pow(to[0] - from[0], 2) + Math.pow(to[1] - from[1], 2));
    var leaf = Math.min(length / 2, 0.4);
    pen.save();
    pen.translate(from[0], from[1]);
    pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
    pen.beginPath();
    if (door.door === "open") {
      trace([[0, 0], [0.3 * leaf, 0.95 * leaf]]);
      trace([[length, 0], [length - 0.3 * leaf, 0.95 * leaf]]);
      stroke(ink("back"), 0.17);
      stroke(ink("amber"), 0.11);
      pen.beginPath();
      pen.setLineDash([0.1, 0.1]);
      trace([[0, 0], [length, 0]]);
      stroke(ink("amber"), 0.03);
    } else {
      pen.rect(0, -0.14, length, 0.28);
      pen.fillStyle = ink("amber");
      pen.fill();
      stroke(ink("back"), 0.04);
    }
    pen.restore();
  }

  function box(x, y, width, height, colour) {
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
  }

  function write(text, x, y, size, colour, room) {
    pen.font = "bold " + size + "px Tracker, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.fillStyle = colour;
    pen.fillText(text, x, y + size / 20, room);
  }

  // In hundredths of the figure's width.
  function drawMarks(token, badge) {
    var corner = 50 - badge / 4;
    if (HEALTH_LEFT[token.health]) {
      var share = HEALTH_LEFT[token.health];
      box(-50, 50 - badge * 0.35, 100, badge / 2, ink("line"));
      box(-48, 52 - badge * 0.35, 96, badge / 2 - 4, ink("back"));
      box(-48, 52 - badge * 0.35, 96 * share, badge / 2 - 4, ink(share > 0.5 ? "text" : "amber"));
    }
    if (POSTURE_MARKS[token.posture]) {
      box(-corner - badge / 2, -corner - badge / 2, badge, badge, ink("text"));
      pen.beginPath();
      trace(POSTURE_MARKS[token.posture].map(function (p) { return [p[0] * badge - corner, p[1] * badge - corner]; }));
      stroke(ink("back"), badge / 6);
    }
    var count = token.conditions.length;
    if (count) {
      pen.beginPath();
      pen.arc(corner, -corner, badge * 0.55, 0, 2 * Math.PI);
      pen.fillStyle = ink("purple");
      pen.fill();
      write(count > 1 ? Math.min(count, 9) : Array.from(token.conditions[0])[0].toUpperCase(), corner, -corner, badge * 0.8, ink("ink"), badge);
    }
  }

  function drawToken(token) {
    var at = centre(token.at);
    var hue = ink({ players: "green", enemies: "red" }[token.side] || "muted");
    var size = token.radius ? 0.72 + token.radius * (hex ? 1.3 : 2) : 0.86;
    if (token.radius && !token.down) shade(cellsUnder(token), token.active ? ink("amber") : hue, token.active ? 0.8 : 0.3, []);
    pen.save();
    pen.translate(at[0], at[1]);
    pen.scale(size / 100, size / 100);
    pen.beginPath();
    if (token.side === "players") pen.arc(0, 0, 50, 0, 2 * Math.PI);
    else if (token.side === "enemies") pen.rect(-47, -47, 94, 94);
    else trace([[58, 0], [0, 58], [-58, 0], [0, -58]]);
    pen.fillStyle = token.down ? ink("back") : hue;
    pen.globalAlpha = token.down && token.radius ? 0.6 : 1;
    pen.fill();
    pen.globalAlpha = 1;
    if (token.active && !token.radius) {
      pen.beginPath();
      pen.arc(0, 0, 72, 0, 2 * Math.PI);
      stroke(ink("amber"), 10);
    }
    write(token.down ? "×" : token.label, 0, 0, 48, token.down ? hue : ink("ink"), 88);
    if (!token.down) drawMarks(token, token.radius ? 13 + 25 / size : 38);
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
  drawLines();
  map.lines.filter(function (line) { return line.door; }).forEach(drawDoor);
  map.tokens.slice().sort(function (a, b) { return b.down - a.down || b.radius - a.radius; }).forEach(drawToken);
}
