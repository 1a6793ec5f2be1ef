"use strict";
// These scripts show, sort and filter. Every page reads without them, and they compute no figure.

/**
 * Strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
const all = (selector, within = document) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * A range of lines is shown with a dash, and typed with a hyphen.
 * @param {string} text
 */
const comparable = (text) => text.toLowerCase().replaceAll("–", "-");

/** @param {string} text */
const wordsOf = (text) => comparable(text).split(/\s+/).filter(Boolean);

/**
 * Whether some word of the text starts so: "safe" is in "known-safe", but not in "unsafe".
 * @param {string} text In lower case.
 * @param {string} start
 */
function hasWord(text, start) {
  const isLetter = (character = "") => /\p{L}/u.test(character);
  for (let at = text.indexOf(start); at >= 0; at = text.indexOf(start, at + 1)) {
    if (!isLetter(start[0]) || !isLetter(text[at - 1])) return true;
  }
  return false;
}
