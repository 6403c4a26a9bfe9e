/* What each tab of a phone offers. `plan` holds what the player has picked, and no rule lives here.
   A tab gives {choices, below, map, onTap, wish}: the parts to draw, and the step to preview. */
"use strict";

var MOST_TILES = 36;

/* A figure is not parted from its unit, nor the halves of an AC from each other. */
function unbroken(text) { return text.replace(/\d (?=[^·→\s]{1,2}( |$))|[^·→] (?=[−+]?\d+( \/ \d+)?( ·|[.,]|$))/g, function (found) { return found.replace(" ", "\u00a0"); }); }

function tile(name, detail, pressed, onTap) {
  var result = element("button", "", [element("b", "", name.replace(/ (?=\d+$|\d+ ▾$|▾$)/g, "\u00a0"))].concat(detail ? element("small", "", unbroken(detail)) : []));
  if (pressed !== null) result.setAttribute("aria-pressed", Boolean(pressed));
  result.disabled = !onTap;
  result.onclick = onTap || null;
  return result;
}

function tiles(across, children) { return element("div", "tiles by-" + across, children); }

function heading(text) { return element("h2", "muted", text); }

function hint(text) { return element("p", "hint muted", text); }

function copy(source, changes) {
  var result = JSON.parse(JSON.stringify(source));
  Object.keys(changes).forEach(function (key) { result[key] = changes[key]; });
  return result;
}

function counting(most) {
  var numbers = [];
  while (numbers.length < most) numbers.push(numbers.length + 1);
  return numbers;
}

/* `quietly` takes what is typed without redrawing the field under the player's finger. */
function stepper(name, unit, value, least, set, quietly) {
  var field = element("input", "");
  function read() { return /^\s*\d{1,6}\s*$/.test(field.value) ? Number(field.value) : null; }
  function by(change) {
    return tile((change > 0 ? "+" : "−") + Math.abs(change), "", null, function () { set(Math.max(least, read() + change)); });
  }
  field.setAttribute("inputmode", "numeric");
  field.setAttribute("aria-label", name);
  field.placeholder = unit;
  field.value = value === null || value === undefined ? "" : value;
  field.oninput = function () { quietly(read() === null || read() < least ? null : read()); };
  return tiles(5, [by(-5), by(-1), field, by(1), by(5)]);
}

function seatTabs(message, plan, act) {
  var seat = message.seat;
  var words = message.words;
  var map = message.screen.map;
  var later = /down|over/.test(seat.status.kind) ? seat.status.text : words.in_your_turn;
  var standing = seat.others.filter(function (other) { return !other.down; });

  function picking(changes) { return function () { act.pick(changes); }; }

  function setting(key, quietly) {
    return function (value) {
      var changes = {};
      changes[key] = value;
      act.pick(changes, quietly);
    };
  }

  function person(other, pressed, onTap) {
    var result = tile(other.name, other.detail, pressed, onTap);
    result.firstChild.className = other.down ? "muted" : other.friend ? "green" : "";
    return result;
  }

  function declarations() {
    function offered(offer) { return tile(offer.name, offer.detail, offer.chosen, offer.step && function () { act.declare(offer.step); }); }
    if (seat.locked) return seat.acting ? [] : [hint(words.locked)];
    var parts = [tiles(3, seat.modes.map(offered)), tiles(2, seat.manners.map(offered))];
    return seat.acting || !seat.modes.length ? parts : [heading(words.declare)].concat(parts);
  }

  function move() {
    var moving = seat.moving;
    var choices = declarations();
    if (seat.status.kind === "over") return { choices: [element("h1", "hint amber", seat.status.text)], map: true };
    if (!moving) return { choices: choices, map: true };
    // The map or the metres need the room, so the modes fold to one button.
    var mode = seat.modes.filter(function (each) { return each.chosen; })[0];
    if (!seat.locked && !plan.open) choices = [tiles(1, [tile(dotted([mode.name, mode.detail]) + " ▾", "", null, picking({ open: "modes", to: null, metres: null }))])];
    if (moving.on_map) {
      var doors = seat.actions.filter(function (each) { return each.step.action === "open_door" && each.step.door !== undefined; });
      choices.push(tiles(doors.length > 1 ? 2 : 1, doors.map(function (door) {
        return tile(dotted([door.name, door.detail]), "", null, function () { act.turnTo("actions", { offer: door.name }); });
      })));
      return {
        choices: choices, map: true, idle: dotted([moving.text, moving.most !== 0 && words.tap_a_cell]),
        onTap: function (cell) { act.pick({ to: cell, open: null }); }, wish: plan.to && { to: plan.to }
      };
    }
    var known = standing.filter(function (other) { return other.remembered; });
    var by = plan.by || seat.target;
    var step = { do: "move", metres: plan.metres };
    choices.push(heading(moving.text));
    if (moving.most === null || moving.most > MOST_TILES) choices.push(stepper(words.move, words.metres, plan.metres, 1, setting("metres"), setting("metres", true)));
    else choices.push(tiles(6, counting(moving.most).map(function (n) { return tile(String(n), "", plan.metres === n, picking({ metres: n, open: null })); })));
    if (known.length && moving.most !== 0) {
      if (!known.some(function (other) { return other.name === by; })) by = known[0].name;
      choices.push(tiles(2, [["towards", words.towards], ["away_from", words.away]].map(function (way) {
        return tile(way[1], by, plan.heading === way[0], picking({ heading: plan.heading === way[0] ? null : way[0] }));
      })));
      if (plan.heading) step[plan.heading] = by;
      if (plan.heading && known.length > 1) {
        choices.push(tiles(2, known.map(function (other) { return person(other, other.name === by, picking({ by: other.name })); })));
      }
    }
    return { choices: choices, wish: plan.metres && { step: step } };
  }

  function attack() {
    if (!seat.ways.length) return { choices: [hint(seat.acting ? words.unarmed : later)], map: true };
    var way = seat.ways.filter(function (each) { return each.name === plan.way; })[0] || seat.ways.filter(function (each) { return each.chosen; })[0];
    var at = way.blast && map ? plan.at : null;
    // Once in sight, the target never changes by itself, and is never a friend unless the player says so.
    if (!plan.target && standing.some(function (other) { return other.name === seat.target && !other.friend; })) plan.target = seat.target;
    var aimed = plan.target;
    var target = !at && standing.filter(function (other) { return other.name === aimed; })[0];
    var also = (plan.also || []).filter(function (name) { return name !== aimed && standing.some(function (other) { return other.name === name; }); });
    var step = copy(way.step, at ? { target: null, at: at } : { target: target ? target.name : "" });
    function aimAt(name) { return picking({ target: name, at: null, distance: null, open: null }); }
    function folded(what, name, detail) { return tile(name + " ▾", detail, plan.open === what, picking({ open: plan.open === what ? null : what })); }
    var choices = [tiles(2, [
      folded("ways", way.name, way.detail),
      folded("targets", target ? target.name : at ? words.spot : words.target, target && target.detail)
    ])];
    var wish = (at || target) && { step: step };
    if (plan.open === "ways") {
      choices.push(heading(words.weapon), tiles(2, seat.ways.map(function (each) { return tile(each.name, each.detail, each === way, picking({ way: each.name, open: null })); })));
    } else if (plan.open === "targets" || (!target && !at && !(map && way.blast))) {
      choices.push(heading(words.target), tiles(2, standing.map(function (other) { return person(other, other === target, aimAt(other.name)); })));
    }
    var rest = [];
    if (target && !target.measured) {
      rest.push(heading(words.distance + ", " + words.metres), stepper(words.distance, words.metres, typeof plan.distance === "number" ? plan.distance : plan.assumed, 0, setting("distance"), setting("distance", true)));
      if (typeof plan.distance === "number") step.distance = plan.distance;
      if (way.blast) {
        step.also = also;
        rest.push(heading(words.also), tiles(2, standing.filter(function (other) { return other !== target; }).map(function (other) {
          var caught = also.indexOf(other.name) >= 0;
          return person(other, caught, picking({ also: caught ? also.filter(function (name) { return name !== other.name; }) : also.concat(other.name) }));
        })));
      }
    }
    function onTap(cell) {
      var token = map.tokens.filter(function (each) {
        var near = Math.max(Math.abs(each.at[0] - cell[0]), Math.abs(each.at[1] - cell[1])) <= each.radius;
        return near && !each.down && each.name !== seat.name;
      })[0];
      if (token) aimAt(token.name)();
      else if (way.blast) act.pick({ at: cell, distance: null });
    }
    if (choices.length > 1) return { choices: choices, wish: wish };
    if (way.blast && map) rest.push(heading(words.or_a_cell));
    return { choices: choices.concat(rest), map: true, onTap: onTap, wish: wish, beside: target && target.name };
  }

  function actions() {
    if (!seat.acting) return { choices: [hint(later)] };
    var offer = seat.gear.concat(seat.actions).filter(function (each) { return each.name === plan.offer; })[0];
    var step = offer && offer.step;
    function offered(each) { return tile(each.name, each.detail, each === offer, each.step && picking({ offer: each.name, on: null })); }
    var choices = [tiles(2, seat.gear.map(offered))];
    if (step && step.do === "use") {
      var others = seat.others.filter(function (other) { return other.friend; }).concat(standing.filter(function (other) { return !other.friend; }));
      step = copy(step, { target: plan.on });
      choices.push(heading(words.target), tiles(2, [tile(words.themselves, "", !plan.on, picking({ on: null }))].concat(others.map(function (other) {
        return person(other, other.name === plan.on, picking({ on: other.name }));
      }))));
    } else {
      choices.push(tiles(3, seat.actions.map(offered)));
    }
    return { choices: choices, map: step && step.door !== undefined, wish: step && { step: step } };
  }

  function sheet() {
    var choices = [];
    seat.sheet.forEach(function (part) {
      choices.push(heading(part[0]));
      part[1].forEach(function (entry) {
        var brief = entry[1].length < 8;
        choices.push(element("div", brief ? "entry card line" : "entry card", [element(brief ? "span" : "b", "", entry[0]), element(brief ? "b" : "small", "", entry[1])]));
      });
    });
    return { choices: choices.concat(tiles(1, [act.leaving()])) };
  }

  function fight() {
    var screen = message.screen;
    var cards = (screen.active ? [screen.active] : []).concat(screen.others).map(function (card) {
      var hue = card.down ? "muted" : { players: "green", enemies: "red" }[card.side] || "text";
      return element("div", card === screen.active ? "entry glow" : "entry card", [
        element("div", "line", [element("b", hue, card.name), element("span", "", card.health)]),
        element("small", "muted", dotted([card.mode, card.armour, card.fatigue_text, card.state, card.ap_left]))
      ].concat(card === screen.active && card.bar ? bar(card.bar) : []));
    });
    var harms = seat.harms.slice().reverse().map(function (line) { return element("small", "entry card", line); });
    return { choices: harms.length ? [heading(words.harms), element("div", "harms", harms)] : [], below: cards, map: true };
  }

  /* One die at a time, and a tap on a face is all that it takes. */
  function dice() {
    var sides = seat.ask.sides;
    var faces = plan.faces || [];
    var most = sides[faces.length];
    function thrown(face) { return picking({ faces: faces.concat(face), face: null }); }
    var choices = [element("p", "hint", [element("b", "", seat.ask.title)])];
    if (most) choices.push(heading(sides.length > 1 ? words.die.replace("{n}", faces.length + 1).replace("{count}", sides.length) : words.face));
    if (most > MOST_TILES) {
      choices.push(stepper(seat.ask.dice, "", plan.face, 1, setting("face"), setting("face", true)));
      choices.push(tiles(1, [tile("→", "", null, function () { if (plan.face && plan.face <= most) thrown(plan.face)(); })]));
    } else if (most) {
      choices.push(tiles(most % 5 ? 6 : 5, counting(most).map(function (face) { return tile(String(face), "", null, thrown(face)); })));
    }
    return { choices: choices };
  }

  return { move: move, attack: attack, actions: actions, sheet: sheet, fight: fight, dice: dice };
}
