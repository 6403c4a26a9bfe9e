/* A player's phone: the way in, their own card, and the dock where a step is seen and then sent. */
"use strict";

var TABS = ["fight", "sheet", "move", "attack", "actions"];
// The tracker answers faster than a double tap, whose second half must not land on the next step.
var TAP_GUARD_MS = 500;

var latest = null;
var deadline = null;
var tab = "move";
var plan = {};
var preview = null;
var looking = "";
var mishap = "";
var hadPlace = false;
var sentAt = 0;
var attacked = false;
var drawn = {};
var onMapTap = null;
var battleMap = mapView(byId("map"), { onTap: function (cell) { if (onMapTap) onMapTap(cell); } });
var link = seatLink({ message: take, line: showLine, mishap: function (word) { mishap = word; draw(); } });

function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(key));
  } catch (refused) {
    return null;
  }
}

var ownDice = remembered("own_dice");

function throwsOwnDice() { return ownDice === null ? latest.real_dice : ownDice; }

/* Only what has changed is replaced, or a message could pull a button from under a finger. */
function show(id, parts) {
  var look = parts.map(function (part) {
    return part.outerHTML + Array.prototype.map.call(part.querySelectorAll("input"), function (field) { return field.value; });
  }).join("");
  var holder = byId(id);
  var typing = holder.contains(document.activeElement) && document.activeElement.tagName === "INPUT";
  if (typing && plan.typing) return;
  if (drawn[id] !== look) {
    fill(holder, parts);
  } else if (!typing) {
    var kept = holder.querySelectorAll("button");
    var fresh = element("div", "", parts).querySelectorAll("button");
    if (holder.querySelector("input")) fill(holder, parts);
    else for (var i = 0; i < kept.length; i++) kept[i].onclick = fresh[i].onclick;
  }
  drawn[id] = look;
}

function showLine(trouble) {
  byId("offline").hidden = !trouble;
  byId("offline").textContent = trouble && latest ? latest.words[trouble] : "…";
  document.body.classList.toggle("cut-off", Boolean(trouble));
}

/* What was chosen for an attack outlasts the move that leads up to it. Another attack has to be asked for. */
function keptPicks(seat) {
  var armed = seat.ways.length > 0;
  var thrown = attacked && seat.ways.some(function (way) { return way.blast && way.name === plan.way; });
  var kept = armed ? { way: thrown ? null : plan.way, target: plan.target, resting: attacked } : {};
  attacked = false;
  return kept;
}

function take(message) {
  var before = latest && latest.seat;
  var seat = message.seat;
  if (seat && (!before || message.stamps.turn !== latest.stamps.turn)) plan = keptPicks(seat);
  if (seat && before && JSON.stringify(seat.ask) !== JSON.stringify(before.ask)) plan.faces = null;
  if (seat && seat.acting !== Boolean(before && before.acting)) {
    tab = "move";
    battleMap.reframe();
    if (before && seat.acting && navigator.vibrate) navigator.vibrate(200);
  }
  if (seat && !seat.acting && seat.ways.length && !(before && !before.acting && before.ways.length)) {
    tab = "attack"; // in ambush, that is all there is to do
    plan.resting = true;
  }
  if (seat && seat.refusal) attacked = false;
  latest = message;
  hadPlace = hadPlace || Boolean(message.name);
  deadline = message.seconds === null ? null : Date.now() + message.seconds * 1000;
  looking = "";
  draw();
}

function say(body) {
  sentAt = Date.now();
  mishap = "";
  link.say(body);
  draw();
}

function guarded(act) { return function () { if (Date.now() - sentAt > TAP_GUARD_MS) act(); }; }

function send(step, stamp) {
  attacked = step.do === "attack";
  say({ say: "step", stamp: stamp, step: step, typed: throwsOwnDice() });
}

function pick(changes, quietly) {
  Object.keys(changes).forEach(function (key) { plan[key] = changes[key]; });
  plan.typing = quietly;
  plan.closing = changes.closing;
  plan.resting = false;
  if (latest.seat) plan.seen = latest.heard;
  draw();
}

function turnTo(name, changes) {
  tab = name;
  pick(copy({ offer: null, moving: null, leaving: false, open: null }, changes));
  document.querySelector("main").scrollTop = 0;
}

function leaving() {
  return tile(plan.leaving ? latest.words.sure : latest.words.leave, "", null, function () {
    hadPlace = hadPlace && !plan.leaving;
    if (plan.leaving) link.leave();
    pick({ leaving: !plan.leaving });
  });
}

function lobby() {
  var words = latest.words;
  var watch = element("a", "muted", words.watch);
  watch.href = "./" + location.search;
  var parts = [element("h1", "", latest.name || (latest.state === "off" ? words.title : words.choosing))];
  if (mishap) parts.push(element("p", "red", words[mishap]));
  if (latest.state !== "choosing") parts.push(element("p", "", words[latest.state]));
  if (latest.state === "claiming") parts.push(element("p", "code amber", latest.code), tile(words.cancel, "", null, function () { hadPlace = false; link.leave(); }));
  if (latest.state === "absent") parts.push(leaving());
  if (latest.state === "choosing") {
    if (hadPlace) parts.push(element("p", "amber", words.not_let_in));
    if (!latest.free.length) parts.push(element("p", "", words.nobody));
    parts.push(tiles(1, latest.free.map(function (each) {
      return tile(each[0], each[1] ? words.taken : "", null, guarded(function () {
        sentAt = Date.now();
        hadPlace = false;
        mishap = "";
        link.join(each[0]);
      }));
    })));
  }
  return parts.concat(watch);
}

/* The tracker previews the wish. Until it answers, the last preview stays, but cannot be sent. */
function look(wish) {
  var wanted = wish ? JSON.stringify([wish, latest.stamps.turn]) : "";
  if (!wish) preview = null;
  if (preview && preview.wanted !== wanted) preview.old = true;
  if (wanted === looking) return;
  looking = wanted;
  var stamp = latest.stamps.turn;
  if (wish) link.look(wish, function (answer) {
    if (wanted !== looking) return;
    if (!answer) return setTimeout(function () { looking = ""; draw(); }, RETRY_MS);
    preview = copy(answer, { wanted: wanted, stamp: stamp });
    plan.assumed = answer.step ? answer.step.distance : null;
    draw();
  });
}

function primary(name, onTap) {
  var result = tile(name, "", null, onTap && guarded(onTap));
  result.className = "primary";
  return result;
}

function lines(parts) {
  return parts.filter(function (part) { return part[2]; }).map(function (part) { return element(part[0], part[1], unbroken(part[2])); });
}

function diceDock(seat, words) {
  var faces = plan.faces || [];
  return [lines([["b", "", seat.ask.dice + ": " + (faces.join(" · ") || "…")]]), [
    faces.length ? tile(words.erase, "", null, function () { pick({ faces: faces.slice(0, -1) }); })
      : tile(words.by_program, "", null, guarded(function () { say({ say: "dice", faces: null }); })),
    primary(words.confirm, faces.length === seat.ask.sides.length && function () { say({ say: "dice", faces: faces }); })
  ]];
}

/* What is said, the row of buttons, and any row of switches above it. */
function dock(seat, words, idle, resting) {
  var refusal = mishap ? words[mishap] : seat.refusal && plan.seen !== latest.heard ? seat.refusal.message : "";
  var news = latest.screen.news.slice(-1)[0];
  var ending = tile(words.end_turn, "", null, guarded(function () { pick({ closing: true }); }));
  if (link.sending()) return [lines([["b", "muted", words.sending]]), [tile("…", "", null, null)]];
  if (seat.ask) return diceDock(seat, words);
  if (seat.waiting) {
    return [lines([["b", "amber", words.ask], ["small", "", seat.waiting]]), [tile(words.withdraw, "", null, guarded(function () { say({ say: "withdraw" }); }))]];
  }
  if (!preview) {
    var buttons = seat.acting ? [ending] : seat.step_in ? [primary(words.step_in, function () { send({ do: "step_in", who: seat.name }, latest.stamps.turn); })] : [];
    if (resting && seat.bar.left) buttons.push(tile(seat.acting ? words.again : words.spring, "", null, guarded(function () { pick({}); })));
    return [lines([["b", "red", refusal], ["p", "", idle], ["p", "amber", (seat.acting || tab === "attack") && seat.roll], ["small", "muted", news]]), buttons];
  }
  var step = preview.step;
  var switches = [];
  if (preview.timing && !plan.closing) {
    var moving = step ? Boolean(step.on_the_move) : plan.moving !== false;
    switches.push(tile(words.on_the_move, "", moving, function () { pick({ moving: !moving }); }));
  }
  if (preview.rolls) {
    switches.push(tile(words.own_dice, "", throwsOwnDice(), function () {
      ownDice = !throwsOwnDice();
      remembered("own_dice", ownDice);
      draw();
    }));
  }
  var outlook = lines([
    ["b", "red", refusal],
    ["p", "", preview.title], ["b", "amber", preview.figures], ["small", "red", preview.warning], ["small", "muted", preview.details]
  ]);
  var confirm = primary(plan.closing ? words.end_turn : words.confirm, step && function () {
    if (!preview.old) send(step, preview.stamp);
  });
  var back = plan.closing ? tile(words.cancel, "", null, function () { pick({}); }) : seat.acting ? ending : [];
  return [outlook, [].concat(back, confirm), switches];
}

function drawSeat(seat, words) {
  var busy = link.sending() || seat.waiting;
  var page = seatTabs(latest, plan, {
    pick: pick, turnTo: turnTo, leaving: leaving, declare: function (step) { send(step, latest.stamps.round); }
  })[seat.ask ? "dice" : tab]();
  var resting = plan.resting && tab === "attack" && seat.ways.length > 0;
  var wish = plan.closing && seat.acting ? { step: { do: "end_turn" } } : !resting && page.wish;
  look(wish && copy(wish, { on_the_move: plan.moving }));
  byId("status").className = { turn: "on-amber", over: "on-amber", next: "glow amber", down: "on-red" }[seat.status.kind] || "";
  byId("whose").textContent = seat.status.text;
  byId("round").textContent = latest.screen.round;
  document.title = dotted([seat.status.text, seat.name]);
  fill(byId("own"), [
    element("p", "", [element("b", "green", seat.name), element("small", "muted", " · " + seat.state)]),
    bar((preview && preview.bar) || seat.bar),
    element("div", "line", [element("span", "", dotted([seat.health, seat.armour])), element("b", "left", seat.ap_left)])
  ]);
  byId("choices").className = seat.ask ? "low" : "";
  show("choices", page.choices);
  show("below", page.below || []);
  var parts = dock(seat, words, page.idle, resting);
  show("outlook", parts[0]);
  show("buttons", [parts[2] || [], parts[1]].filter(function (row) { return row.length; }).map(function (row) { return element("div", "line", row); }));
  show("tabs", TABS.map(function (name) {
    return tile(words[name], "", name === tab && !seat.ask, !seat.ask && function () { turnTo(name, {}); });
  }));
  var map = page.map && latest.screen.map;
  var own = map && map.tokens.filter(function (token) { return token.name === seat.name; })[0];
  var path = own && preview && preview.step && preview.step.path;
  onMapTap = !busy && page.onTap;
  byId("map").hidden = !map;
  if (map) battleMap.show(tab === "move" && seat.acting ? map : copy(map, { reach: [], risky: [] }), { follow: tab === "move" || page.beside ? seat.name : null, beside: page.beside, span: seat.moving && seat.moving.most, path: path && [own.at].concat(path), marked: preview && preview.marked });
  fitLabels();
}

function draw() {
  if (!latest) return;
  document.documentElement.lang = latest.language;
  document.body.classList.toggle("light", latest.light);
  byId("seat").hidden = !latest.seat;
  byId("lobby").hidden = Boolean(latest.seat);
  if (latest.seat) drawSeat(latest.seat, latest.words);
  else show("lobby", lobby());
}

setInterval(function () {
  var left = deadline === null ? null : Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
  byId("timer").textContent = left === null ? "" : Math.floor(left / 60) + ":" + ("0" + left % 60).slice(-2);
}, 250);
window.addEventListener("resize", draw);
if (document.fonts) document.fonts.addEventListener("loadingdone", draw);
