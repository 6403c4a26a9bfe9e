/* What every page builds from: a few helpers, and the two-lane AP bar. Words stay text. */
"use strict";

function byId(id) { return document.getElementById(id); }

function element(tag, classes, content) {
  var result = document.createElement(tag);
  result.className = classes;
  if (Array.isArray(content)) fill(result, content);
  else result.textContent = content || "";
  return result;
}

function fill(parent, children) {
  parent.textContent = "";
  children.forEach(function (child) { parent.appendChild(child); });
}

function all(selector) { return Array.prototype.slice.call(document.querySelectorAll(selector)); }

function dotted(parts) { return parts.filter(Boolean).join(" · "); }

/* `slots` gives several bars one scale. A segment that `isNew` slides in. Call fitLabels afterwards. */
function bar(lanes, slots, isNew) {
  if (!lanes) return element("div", "bar", []);
  var unit = 100 / Math.max(lanes.ap, slots || 1);
  function placed(part, start, end) {
    part.style.left = start * unit + "%";
    part.style.width = (end - start) * unit + "%";
    return part;
  }
  var parts = [];
  var pitch = lanes.ap > 40 ? lanes.ap : 1;
  for (var at = 0; at < lanes.ap; at += pitch) parts.push(placed(element("i", ""), at, at + pitch));
  lanes.segments.forEach(function (segment) {
    var classes = segment.lane + (segment.dashed ? " dashed" : isNew && isNew(segment) ? " new" : "");
    var label = element("span", "");
    label.choices = segment.labels;
    parts.push(placed(element("b", classes, [label]), segment.start, segment.end));
  });
  return element("div", "bar", parts);
}

/* Each segment gets the longest of its labels that fits, or none. */
function fitLabels() {
  function tooWide(label) { return label.textContent && label.offsetWidth > label.parentNode.clientWidth - 2; }
  // All are written before any is measured, so that the page is laid out once for each round.
  function attempt(labels, choice) {
    labels.forEach(function (label) { label.textContent = label.choices[choice] || ""; });
    if (labels.length) attempt(labels.filter(tooWide), choice + 1);
  }
  attempt(all(".bar span"), 0);
}
