/* The battle map on a canvas. In world units, neighbouring cells' centres are 1 apart.
   mapView is all that a page needs; this file needs no other. */
"use strict";

var HEX_PITCH = Math.sqrt(3) / 2;
var HEX_TIP = 1 / Math.sqrt(3);
// In CSS pixels.
var FINGER = 42;
var LEGIBLE_CELL = 24;
var FINEST_GRID = 8;
var LARGEST_CELL = 160;
var SLIP = 10;
var PICTURE_RETRY_MS = 2000;
// In radians. A mark that would cover a token is moved along the edge.
var SIDESTEPS = [0, 0.12, -0.12, 0.24, -0.24, 0.36, -0.36, 0.48, -0.48, 0.6, -0.6, 0.8, -0.8];
var PATTERN_STROKES = {
  none: [],
  specks: [[-0.05, 0, 0.05, 0]],
  stones: [[-0.2, 0.15, 0, -0.15], [0, -0.15, 0.2, 0.15]],
  upright: [[0, -0.3, 0, 0.3]],
  cross: [[0, -0.3, 0, 0.3], [-0.3, 0, 0.3, 0]],
  slanted: [[-0.2, -0.2, 0.2, 0.2], [-0.2, 0.2, 0.2, -0.2]],
  level: [[-0.3, 0, 0.3, 0]]
};

function worldPoint(map, cell) {
  if (map.grid !== "hex") return [cell[0], cell[1]];
  return map.flat_top ? [cell[0] * HEX_PITCH, cell[1] + cell[0] / 2] : [cell[0] + cell[1] / 2, cell[1] * HEX_PITCH];
}

function apart(one, other) { return Math.sqrt(Math.pow(one[0] - other[0], 2) + Math.pow(one[1] - other[1], 2)); }

/* The cell whose centre is nearest. */
function cellAt(map, point) {
  var rough = point;
  if (map.grid === "hex") {
    var line = point[map.flat_top ? 0 : 1] / HEX_PITCH;
    rough = map.flat_top ? [line, point[1] - line / 2] : [point[0] - line / 2, line];
  }
  var x = Math.floor(rough[0]);
  var y = Math.floor(rough[1]);
  return [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]].sort(function (a, b) {
    return apart(worldPoint(map, a), point) - apart(worldPoint(map, b), point);
  })[0];
}

/* A lens is the world point in the middle, and the pixels to a cell. */
function framed(map, width, height, extras) {
  function named(name) { return map.tokens.filter(function (token) { return token.name === name; })[0]; }
  var followed = named(extras.follow);
  var other = named(extras.beside);
  if (followed && other) {
    var a = worldPoint(map, followed.at);
    var b = worldPoint(map, other.at);
    var both = Math.min(width / (Math.abs(a[0] - b[0]) + 4), height / (Math.abs(a[1] - b[1]) + 2.5), FINGER * 0.75);
    return { x: (a[0] + b[0]) / 2, y: (a[1] + b[1]) / 2, scale: Math.max(FINEST_GRID / 2, both) };
  }
  if (followed) {
    var at = worldPoint(map, followed.at);
    var side = Math.min(width, height);
    var spanning = Math.max(LEGIBLE_CELL, side / (2 * (extras.span || 0) + 1.5));
    return { x: at[0], y: at[1], scale: Math.min(FINGER, spanning, side / (2 * followed.radius + 3)) };
  }
  var least = Math.max(LEGIBLE_CELL, height / map.framing.farthest);
  function fit(box) { return Math.min(width / (box[2] - box[0]), height / (box[3] - box[1])); }
  var box = map.framing.boxes.filter(function (each, i) { return !i || fit(each) >= least; }).pop();
  var scale = Math.min(fit(box), Math.max(FINGER, height / map.framing.closest));
  return { x: (box[0] + box[2]) / 2, y: (box[1] + box[3]) / 2, scale: scale };
}

/* Those out of sight, as marks along the edge. The nearest stands for any that would overlap it. */
function edgeMarks(map, lens, width, height, size) {
  function pointOf(token) {
    var at = worldPoint(map, token.at);
    return [width / 2 + (at[0] - lens.x) * lens.scale, height / 2 + (at[1] - lens.y) * lens.scale];
  }
  // A token that is partly in sight needs no mark.
  function inSight(point) { return Math.max(-point[0], point[0] - width, -point[1], point[1] - height) <= lens.scale / 4; }
  function atEdge(angle) {
    var reach = Math.min((width / 2 - size * 1.5) / Math.abs(Math.cos(angle)), (height / 2 - size * 1.5) / Math.abs(Math.sin(angle)));
    return [width / 2 + Math.cos(angle) * reach, height / 2 + Math.sin(angle) * reach];
  }
  function clearance(spot) { return taken.reduce(function (least, point) { return Math.min(least, apart(point, spot)); }, size * 2.1); }
  function clearer(best, spot) { return clearance(spot) > clearance(best) ? spot : best; }
  var taken = map.tokens.map(pointOf).filter(inSight);
  var marks = [];
  map.framing.away.forEach(function (away) {
    var token = map.tokens[away[0]];
    var beyond = pointOf(token);
    if (inSight(beyond)) return;
    var angle = Math.atan2(beyond[1] - height / 2, beyond[0] - width / 2);
    var alike = marks.filter(function (mark) { return apart(atEdge(mark.angle), atEdge(angle)) < size * 2.9; })[0];
    if (alike) alike.more++;
    else {
      var point = SIDESTEPS.map(function (turn) { return atEdge(angle + turn); }).reduce(clearer);
      marks.push({ token: token, distance: away[1], point: point, angle: angle, more: 0 });
      taken.push(point);
    }
  });
  return marks;
}

/* Paints in the pen's present coordinates: the world's for the map, and pixels for what lies over it. */
function mapPainter(pen, map, ink) {
  var hex = map.grid === "hex";
  var flat = hex && map.flat_top;
  var t = HEX_TIP;
  var corners = hex
    ? [[0, -t], [0.5, -t / 2], [0.5, t / 2], [0, t], [-0.5, t / 2], [-0.5, -t / 2]]
    : [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

  function centre(cell) { return worldPoint(map, cell); }

  function trace(points) {
    points.forEach(function (point, i) { pen[i ? "lineTo" : "moveTo"](point[0], point[1]); });
  }

  function stroke(colour, width) {
    pen.strokeStyle = colour;
    pen.lineWidth = width;
    pen.stroke();
  }

  function flood(colour) {
    pen.fillStyle = colour;
    pen.fill();
  }

  function circle(x, y, radius) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  function box(x, y, width, height, colour) {
    pen.fillStyle = colour;
    pen.fillRect(x, y, width, height);
  }

  function write(text, x, y, size, colour, room, halo) {
    pen.font = "bold " + size + "px Tracker, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    if (halo) {
      var wide = Math.min(room, pen.measureText(text).width) + size / 3;
      box(x - wide / 2, y - size * 0.6, wide, size * 1.2, halo);
    }
    pen.fillStyle = colour;
    pen.fillText(text, x, y + size / 20, room);
  }

  function outline(cell) {
    var at = centre(cell);
    trace(corners.concat([corners[0]]).map(function (corner) { return [at[0] + corner[flat ? 1 : 0], at[1] + corner[flat ? 0 : 1]]; }));
  }

  function cellsUnder(token) {
    var cells = [];
    var r = token.radius;
    for (var y = -r; y <= r; y++)
      for (var x = -r; x <= r; x++)
        if (!hex || Math.abs(x + y) <= r) cells.push([token.at[0] + x, token.at[1] + y]);
    return cells;
  }

  function cellsOf(runs) {
    var cells = [];
    runs.forEach(function (run) { for (var i = 0; i < run[2]; i++) cells.push([run[0] + i, run[1]]); });
    return cells;
  }

  function shade(cells, colour, alpha, strokes) {
    pen.globalAlpha = alpha;
    pen.beginPath();
    cells.forEach(outline);
    flood(colour);
    pen.globalAlpha = 0.7;
    pen.beginPath();
    cells.map(centre).forEach(function (at) {
      strokes.forEach(function (line) { trace([[at[0] + line[0], at[1] + line[1]], [at[0] + line[2], at[1] + line[3]]]); });
    });
    stroke(colour, 0.035);
    pen.globalAlpha = 1;
  }

  function picture(image) {
    var pixels = map.picture.pixels_per_cell;
    pen.globalAlpha = map.looks.picture_opacity;
    pen.drawImage(image, (map.picture.x || 0) - 0.5, (map.picture.y || 0) - 0.5, image.naturalWidth / pixels, image.naturalHeight / pixels);
    pen.globalAlpha = 1;
  }

  function grid(lens, width, height) {
    // Flat-topped hexes stand in columns as the others lie in rows.
    var pitch = hex ? HEX_PITCH : 1;
    var along = flat ? lens.y : lens.x;
    var athwart = flat ? lens.x : lens.y;
    var cells = Math.ceil((flat ? height : width) / lens.scale / 2) + 1;
    var rows = Math.ceil((flat ? width : height) / lens.scale / pitch / 2) + 1;
    pen.beginPath();
    for (var row = Math.round(athwart / pitch) - rows; row <= athwart / pitch + rows; row++) {
      var middle = Math.round(along - (hex ? row / 2 : 0));
      for (var i = middle - cells; i <= middle + cells; i++) outline(flat ? [row, i] : [i, row]);
    }
    pen.globalAlpha = map.picture ? 0.3 : 0.15;
    stroke(ink.text, 1 / lens.scale);
    pen.globalAlpha = 1;
  }

  function ground(lens, width, height) {
    function inSight(cell) {
      var at = centre(cell);
      return Math.abs(at[0] - lens.x) < width / lens.scale / 2 + 1 && Math.abs(at[1] - lens.y) < height / lens.scale / 2 + 1;
    }
    var patches = map.surfaces.filter(inSight);
    Object.keys(map.looks.surfaces).forEach(function (surface) {
      var look = map.looks.surfaces[surface];
      shade(patches.filter(function (patch) { return patch[2] === surface; }), look[0], 0.3, PATTERN_STROKES[look[1]]);
    });
    shade(map.walls.filter(inSight), ink.muted, 1, []);
    if (lens.scale >= FINEST_GRID) grid(lens, width, height);
    shade(cellsOf(map.reach), ink.blue, 0.25, []);
    shade(cellsOf(map.risky), ink.amber, 0.15, [[-0.3, 0.3, 0.3, -0.3]]);
    pen.lineCap = "square";
    pen.beginPath();
    map.lines.forEach(function (line) { if (!line.door) trace([centre(line.from), centre(line.to)]); });
    stroke(ink.back, 0.17);
    stroke(ink.text, 0.11);
    map.lines.filter(function (line) { return line.door; }).forEach(door);
  }

  // Closed is a slab, and open has its two leaves swung aside.
  function door(line) {
    var from = centre(line.from);
    var to = centre(line.to);
    var length = apart(from, to);
    var leaf = Math.min(length / 2, 0.4);
    pen.save();
    pen.translate(from[0], from[1]);
    pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
    pen.beginPath();
    if (line.door === "open") {
      trace([[0, 0], [0.3 * leaf, 0.95 * leaf]]);
      trace([[length, 0], [length - 0.3 * leaf, 0.95 * leaf]]);
      stroke(ink.back, 0.17);
      stroke(ink.amber, 0.11);
      pen.beginPath();
      pen.setLineDash([0.1, 0.1]);
      trace([[0, 0], [length, 0]]);
      stroke(ink.amber, 0.03);
    } else {
      pen.rect(0, -0.14, length, 0.28);
      flood(ink.amber);
      stroke(ink.back, 0.04);
    }
    pen.restore();
  }

  function path(cells) {
    var end = centre(cells[cells.length - 1]);
    pen.lineCap = pen.lineJoin = "round";
    pen.beginPath();
    trace(cells.map(centre));
    stroke(ink.back, 0.22);
    stroke(ink.blue, 0.13);
    circle(end[0], end[1], 0.2);
    flood(ink.blue);
  }

  function ring(cell) {
    var at = centre(cell);
    circle(at[0], at[1], 0.56);
    stroke(ink.back, 0.16);
    stroke(ink.text, 0.09);
  }

  function hueOf(token) { return ink[{ players: "green", enemies: "red" }[token.side] || "muted"]; }

  // In hundredths of the figure's width.
  function badges(token, badge) {
    var corner = 50 - badge / 4;
    var share = map.looks.health_left[token.health];
    var posture = map.looks.posture_marks[token.posture];
    var count = token.conditions.length;
    if (share) {
      box(-50, 50 - badge * 0.35, 100, badge / 2, ink.line);
      box(-48, 52 - badge * 0.35, 96, badge / 2 - 4, ink.back);
      box(-48, 52 - badge * 0.35, 96 * share, badge / 2 - 4, share > 0.5 ? ink.text : ink.amber);
    }
    if (posture) {
      box(-corner - badge / 2, -corner - badge / 2, badge, badge, ink.text);
      pen.beginPath();
      trace(posture.map(function (p) { return [p[0] * badge - corner, p[1] * badge - corner]; }));
      stroke(ink.back, badge / 6);
    }
    if (count) {
      var initial = token.conditions[0].match(/[\ud800-\udbff]?[^]/)[0].toUpperCase();
      circle(corner, -corner, badge * 0.55);
      flood(ink.purple);
      write(count > 1 ? Math.min(count, 9) : initial, corner, -corner, badge * 0.8, ink.ink, badge);
    }
  }

  // Players are round, enemies square and neutrals diamonds; the fallen are hollow.
  function figure(token, at, size, badge) {
    pen.save();
    pen.translate(at[0], at[1]);
    pen.scale(size / 100, size / 100);
    pen.lineJoin = "round";
    pen.beginPath();
    if (token.side === "players") circle(0, 0, 44);
    else if (token.side === "enemies") pen.rect(-42, -42, 84, 84);
    else trace([[52, 0], [0, 52], [-52, 0], [0, -52]]);
    pen.closePath();
    pen.globalAlpha = token.down && token.radius ? 0.6 : 1;
    flood(token.down ? ink.back : hueOf(token));
    pen.globalAlpha = 1;
    stroke(hueOf(token), token.down ? 4 : 14);
    if (token.active && !token.radius) {
      circle(0, 0, 72);
      stroke(ink.amber, 10);
    }
    write(token.down ? "×" : token.label, 0, 0, 52, token.down ? hueOf(token) : ink.ink, 88);
    if (badge && !token.down) badges(token, badge);
    pen.restore();
  }

  function token(each) {
    var size = each.radius ? 0.72 + each.radius * (hex ? 1.3 : 2) : 0.86;
    if (each.radius && !each.down) shade(cellsUnder(each), each.active ? ink.amber : hueOf(each), each.active ? 0.8 : 0.3, []);
    figure(each, centre(each.at), size, each.radius ? 13 + 25 / size : 38);
  }

  function edgeMark(mark, size) {
    var name = mark.token.label + (mark.more ? " +" + mark.more : "");
    pen.save();
    pen.translate(mark.point[0], mark.point[1]);
    pen.rotate(mark.angle);
    pen.beginPath();
    trace([[size * 1.35, 0], [size * 0.8, size * 0.4], [size * 0.8, -size * 0.4]]);
    flood(hueOf(mark.token));
    pen.restore();
    // Words alone, since a figure would be taken for a token in that cell.
    var half = mark.distance ? size * 0.33 : 0;
    write(name, mark.point[0], mark.point[1] - half, size * 0.55, hueOf(mark.token), size * 1.7, ink.back);
    if (half) write(mark.distance, mark.point[0], mark.point[1] + half, size * 0.55, ink.text, size * 1.7, ink.back);
  }

  function homeButton(at) {
    circle(at[0], at[1], FINGER / 2);
    flood(ink.back);
    stroke(ink.muted, 1);
    circle(at[0], at[1], 8);
    [[1, 0], [0, 1], [-1, 0], [0, -1]].forEach(function (way) {
      trace([[at[0] + way[0] * 4, at[1] + way[1] * 4], [at[0] + way[0] * 14, at[1] + way[1] * 14]]);
    });
    stroke(ink.text, 2);
  }

  return { picture: picture, ground: ground, path: path, ring: ring, token: token, edgeMark: edgeMark, homeButton: homeButton };
}

/* Tells `to` of taps, and of moves: one point went to another, and all grew by a factor. */
function followGestures(canvas, to) {
  var held = [];
  var tapping = false;

  function place(event) {
    var rect = canvas.getBoundingClientRect();
    return [event.clientX - rect.left - canvas.clientLeft, event.clientY - rect.top - canvas.clientTop];
  }
  function fingers(event) { return Array.prototype.slice.call(event.targetTouches, 0, 2).map(place); }
  function middle(points) {
    var last = points[points.length - 1];
    return [(points[0][0] + last[0]) / 2, (points[0][1] + last[1]) / 2];
  }
  function press(points) {
    tapping = points.length === 1;
    held = points;
  }
  function drag(points) {
    if (!held.length || points.length !== held.length || (tapping && apart(held[0], points[0]) < SLIP)) return;
    tapping = false;
    to.move(middle(held), middle(points), held.length > 1 ? (apart(points[0], points[1]) + 1) / (apart(held[0], held[1]) + 1) : 1);
    held = points;
  }
  function lift(points) {
    if (tapping) to.tap(held[0]);
    tapping = false;
    held = points;
  }
  function on(name, handle) {
    canvas.addEventListener(name, function (event) {
      if (event.cancelable) event.preventDefault();
      handle(event);
    });
  }

  canvas.style.touchAction = "none";
  on("touchstart", function (event) { press(fingers(event)); });
  on("touchmove", function (event) { drag(fingers(event)); });
  on("touchend", function (event) { lift(fingers(event)); });
  on("touchcancel", function () { press([]); });
  on("mousedown", function (event) { if (!event.button) press([place(event)]); });
  on("wheel", function (event) { to.move(place(event), place(event), event.deltaY < 0 ? 1.2 : 1 / 1.2); });
  window.addEventListener("mousemove", function (event) { drag([place(event)]); });
  window.addEventListener("mouseup", function () { lift([]); });
}

/* options.onTap(cell) hears of taps. show(map, {path, marked, follow, span, beside}) draws, and reframe() undoes panning. */
function mapView(canvas, options) {
  var map = null;
  var extras = {};
  var lens = null;
  var marks = [];
  var panned = false;
  var image = null;
  var wanted = null;
  var waiting = false;

  function fetchPicture(file) {
    var coming = new Image();
    coming.onload = function () {
      if (wanted === file) image = coming;
      draw();
    };
    coming.onerror = function () {
      setTimeout(function () { if (wanted === file && !image) fetchPicture(file); }, PICTURE_RETRY_MS);
    };
    coming.src = "picture?" + file;
  }

  function home() { return [canvas.clientWidth - FINGER * 0.7, canvas.clientHeight - FINGER * 0.7]; }

  function toWorld(point) {
    return [lens.x + (point[0] - canvas.clientWidth / 2) / lens.scale, lens.y + (point[1] - canvas.clientHeight / 2) / lens.scale];
  }

  function draw() {
    var width = canvas.clientWidth;
    var height = canvas.clientHeight;
    waiting = false;
    if (!map || !width || !height) return;
    if (!panned) lens = framed(map, width, height, extras);
    var ratio = window.devicePixelRatio || 1;
    var ink = map.looks[document.body.classList.contains("light") ? "light" : "dark"];
    var pen = canvas.getContext("2d");
    var paint = mapPainter(pen, map, ink);
    canvas.width = Math.round(width * ratio);
    canvas.height = Math.round(height * ratio);
    pen.scale(ratio, ratio);
    pen.fillStyle = ink.card;
    pen.fillRect(0, 0, width, height);
    pen.save();
    pen.transform(lens.scale, 0, 0, lens.scale, width / 2 - lens.x * lens.scale, height / 2 - lens.y * lens.scale);
    if (image) paint.picture(image);
    paint.ground(lens, width, height);
    if (extras.path && extras.path.length) paint.path(extras.path);
    map.tokens.slice().sort(function (a, b) { return !a.down - !b.down || b.radius - a.radius; }).forEach(paint.token);
    (extras.marked || []).forEach(paint.ring);
    pen.restore();
    var size = Math.max(LEGIBLE_CELL, height / 20);
    // The distances are from whoever is active, and would mislead anyone else.
    var misleading = extras.follow && !map.tokens.some(function (token) { return token.active && token.name === extras.follow; });
    marks = edgeMarks(map, lens, width, height, size);
    marks.forEach(function (mark) {
      if (misleading) mark.distance = "";
      paint.edgeMark(mark, size);
    });
    if (panned) paint.homeButton(home());
  }

  function lookAt(point) {
    lens.x = point[0];
    lens.y = point[1];
    panned = true;
    draw();
  }

  function reframe() {
    panned = false;
    draw();
  }

  followGestures(canvas, {
    tap: function (point) {
      var mark = marks.filter(function (each) { return apart(point, each.point) < FINGER / 2; })[0];
      if (panned && apart(point, home()) < FINGER * 0.6) reframe();
      else if (mark) lookAt(worldPoint(map, mark.token.at));
      else if (map && lens && options && options.onTap) options.onTap(cellAt(map, toWorld(point)));
    },
    move: function (from, to, growth) {
      if (!lens) return;
      var held = toWorld(from);
      lens.scale = Math.max(FINEST_GRID / 2, Math.min(lens.scale * growth, LARGEST_CELL));
      var under = toWorld(to);
      lens.x += held[0] - under[0];
      lens.y += held[1] - under[1];
      panned = true;
      if (!waiting) requestAnimationFrame(draw);
      waiting = true;
    }
  });
  window.addEventListener("resize", draw);
  if (document.fonts) document.fonts.addEventListener("loadingdone", draw);

  return {
    show: function (shown, more) {
      var file = shown && shown.picture ? shown.picture.file : null;
      map = shown;
      extras = more || {};
      if (file !== wanted) {
        wanted = file;
        image = null;
        if (file) fetchPicture(file);
      }
      draw();
    },
    reframe: reframe,
    /* Where a cell's centre is, in CSS pixels from the canvas's corner. */
    pointOf: function (cell) {
      var at = worldPoint(map, cell);
      return [canvas.clientWidth / 2 + (at[0] - lens.x) * lens.scale, canvas.clientHeight / 2 + (at[1] - lens.y) * lens.scale];
    }
  };
}
