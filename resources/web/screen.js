/* Draws the players' screen from the server's messages. Words arrive translated, and stay text. */
"use strict";

var STALE_MS = 8000;
var RETRY_MS = 1000;
var COMMON_AP = 9;
var latest = null;
var stream = null;
var heardAt = 0;
var deadline = null;
var drawnSpans = {};
var battleMap = mapView(byId("map"));

function activeCard(screen, animate) {
  var card = screen.active;
  if (screen.verdict) return [element("div", "verdict", screen.verdict)];
  if (!card) return [element("div", "name", screen.next)];
  var before = drawnSpans;
  drawnSpans = {};
  function isNew(segment) {
    var key = [card.name, segment.lane, segment.start].join();
    drawnSpans[key] = true;
    return animate && !before[key];
  }
  var about = dotted([card.mode, card.health, card.armour, card.fatigue_text, card.state]);
  return [
    element("div", "line", [nameOf(card), element("div", "left", card.ap_left)]),
    bar(card.bar, 0, isNew),
    element("div", "line", [element("div", "about", about), element("div", "next", screen.next)])
  ];
}

/* When a name is cut short, its closing number stays. */
function nameOf(card) {
  var stem = card.name.replace(/ \d+$/, "");
  return element("div", "name", [element("span", "", stem), element("b", "", card.name.slice(stem.length))]);
}

/* A television cannot be scrolled, so the rows that do not fit are counted. */
function countTheRest(list) {
  var total = list.children.length;
  if (list.scrollHeight <= list.clientHeight + 1) return;
  var rest = list.appendChild(element("li", "rest"));
  while (list.scrollHeight > list.clientHeight + 1 && rest.previousSibling) list.removeChild(rest.previousSibling);
  rest.textContent = latest.words.more.replace("{n}", total - list.children.length + 1);
}

function withAside(classes, text, aside) {
  return element("span", classes, [element("span", "", text), element("small", "", aside)]);
}

function row(card) {
  var item = element("li", card.side + (card.down ? " down" : ""), [
    nameOf(card),
    withAside("health", card.health, card.down ? "" : card.armour),
    withAside("mode", card.mode, card.state),
    bar(card.bar, COMMON_AP),
    element("span", "left", card.bar ? card.bar.left + "/" + card.bar.ap : ""),
    element("span", "fatigue", card.fatigue_text)
  ]);
  item.title = card.side_name;
  return item;
}

function draw() {
  var screen = latest.screen;
  document.title = latest.words.title;
  document.documentElement.lang = latest.language;
  document.body.className = latest.light ? "light" : "";
  byId("screen").hidden = !screen;
  if (!screen) return;
  byId("screen").className = screen.map ? "mapped" : screen.others.length > 7 ? "crowded" : "";
  byId("round").textContent = screen.round;
  byId("surface").textContent = screen.surface;
  byId("news").textContent = screen.news[screen.news.length - 1] || "";
  fill(byId("active"), activeCard(screen, latest.animate));
  fill(byId("others"), screen.others.map(row));
  byId("map").hidden = !screen.map;
  countTheRest(byId("others"));
  fitLabels();
  if (screen.map) battleMap.show(screen.map);
  showTimer();
}

function showTimer() {
  var left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  var text = Math.floor(left / 60) + ":" + ("0" + left % 60).slice(-2);
  byId("timer").textContent = deadline === null ? "" : text;
  byId("timer").className = left ? "" : "over";
}

function say(status) {
  byId("status").hidden = !status || !latest;
  if (status && latest) byId("status").textContent = latest.words[status];
}

function heard() {
  heardAt = Date.now();
  say("");
}

function connect() {
  heardAt = Date.now();
  stream = new EventSource("events" + location.search);
  stream.addEventListener("beat", heard);
  stream.onerror = lost;
  stream.onmessage = function (event) {
    latest = JSON.parse(event.data);
    deadline = latest.seconds === null ? null : Date.now() + latest.seconds * 1000;
    heard();
    draw();
  };
}

/* A stream does not tell why it failed, so ask for a small file to find out. */
function lost() {
  if (stream) stream.close();
  stream = null;
  say("stale");
  var probe = new XMLHttpRequest();
  probe.open("GET", "icon.svg");
  probe.timeout = STALE_MS;
  probe.onloadend = function () {
    if (probe.status === 403) say("expired");
    else setTimeout(probe.status === 200 ? connect : lost, RETRY_MS);
  };
  probe.send();
}

setInterval(function () {
  showTimer();
  // After a sleep the connection can look open and carry nothing.
  if (stream && Date.now() - heardAt > STALE_MS) lost();
}, 250);
function redraw() { if (latest) draw(); }

window.addEventListener("resize", redraw);
// Labels are chosen by their width, which changes when the font arrives.
if (document.fonts) document.fonts.onloadingdone = redraw;
connect();
