// Maintains a transparent HTML element over each widget on the canvas; see src/ui/widgets/controls.hpp.
import { emit } from '../events.js';
import { diagnostics } from '../diagnostics.js';
import { pageState } from '../state.js';
import { canvas } from './screen.js';

/** @import { Control, MirrorUpdate } from '#protocol' */

/** Each role's tag, and its fixed attributes. @satisfies {Record<string, [string, Record<string, string>]>} */
const markupByRole = {
  button: ['button', {}],
  tab: ['button', {}],
  option: ['button', {}],
  toggle: ['button', { role: 'switch' }],
  slider: ['input', { type: 'range', min: '0' }],
  field: ['input', { type: 'text', autocomplete: 'off', spellcheck: 'false', dir: 'auto' }],
  text: ['p', {}],
  heading: ['h2', {}],
  status: ['p', { role: 'status' }],
  figure: ['div', { role: 'img' }],
  viewport: ['div', { 'aria-hidden': 'true' }],
};

const root = /** @type {HTMLElement} */ (document.getElementById('mirror'));
/** @type {Map<string, { element: HTMLElement, control: Control }>} */
const elementsById = new Map();

/**
 * Focus can move while the views are drawing, and they are not re-entrant.
 * @type {typeof emit}
 */
const emitDeferred = (event, payload) =>
  queueMicrotask(() => Reflect.apply(emit, undefined, [event, payload]));

/** @param {Control} control */
function createElement({ id, role }) {
  const [tag, attributes] = markupByRole[role];
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  Object.assign(element.dataset, { id, role });
  if (tag === 'button') element.onclick = () => emit('control', { id });
  if (element instanceof HTMLInputElement) {
    element[role === 'slider' ? 'oninput' : 'onchange'] = () =>
      emitDeferred('control', { id, entered: element.value.trim() });
  }
  element.onfocus = () => {
    if (role === 'field') /** @type {HTMLInputElement} */ (element).select();
    if (element.matches(':focus-visible')) emitDeferred('focus', id);
  };
  element.onblur = () => {
    emitDeferred('focus', '');
    // Replace rejected input with the control's current value.
    if (role === 'field')
      setTimeout(() => {
        const entry = elementsById.get(id);
        if (entry) updateElement(entry);
      });
  };
  return element;
}

/** @param {{ element: HTMLElement, control: Control }} entry */
function updateElement({ element, control }) {
  const { role, label, box, selected, disabled } = control;
  /** @type {(name: string, value: string | boolean) => void} */
  const setAttribute = (name, value) =>
    value ? element.setAttribute(name, String(value)) : element.removeAttribute(name);
  const edges = { left: box.left, top: box.top, width: box.right - box.left, height: box.bottom - box.top };
  for (const [name, units] of Object.entries(edges))
    element.style.setProperty(name, `calc(${units}px * var(--scale))`);
  setAttribute('aria-description', control.help);
  if (element instanceof HTMLInputElement || role === 'figure') setAttribute('aria-label', label);
  else if (element.textContent !== label) element.textContent = label;
  if (role === 'status') setAttribute('aria-live', disabled ? 'off' : 'polite');
  else setAttribute('disabled', disabled);
  if (role === 'toggle') setAttribute('aria-checked', String(selected));
  else setAttribute('aria-current', selected);
  if (!(element instanceof HTMLInputElement)) return;
  if (role === 'slider') {
    Object.assign(element, { max: control.steps, value: control.value });
    setAttribute('aria-valuetext', control.text);
  } else if (document.activeElement !== element) {
    element.value = control.text;
  }
}

/** @param {string[]} order */
function reorderElements(order) {
  const visibleIds = new Set(order);
  for (const [id, { element }] of elementsById) {
    if (visibleIds.has(id)) continue;
    elementsById.delete(id);
    element.remove();
  }
  // Moving an element blurs it, so only those that are out of order are moved.
  let next = root.firstElementChild;
  for (const id of order) {
    const element = /** @type {HTMLElement} */ (elementsById.get(id)?.element);
    if (element === next) next = next.nextElementSibling;
    else root.insertBefore(element, next);
  }
}

/** Traps the focus in an open popup, and returns it to the opening element when the popup closes. */
function updatePopupFocus() {
  const popupEntries = [...elementsById.values()].filter(({ control }) => control.inPopup);
  if (popupEntries.length && pageState.popupOpener === undefined)
    pageState.popupOpener = root.contains(document.activeElement) ? document.activeElement : null;
  for (const { element, control } of elementsById.values()) {
    element.inert = popupEntries.length > 0 && !control.inPopup && control.role !== 'status';
  }
  if (
    pageState.popupOpener &&
    popupEntries.length &&
    !popupEntries.some(({ element }) => element === document.activeElement)
  ) {
    const focusable = popupEntries.filter(({ element }) => element.matches('button:enabled, input:enabled'));
    (
      focusable.find(({ control }) => control.selected && control.role === 'option') ?? focusable[0]
    )?.element.focus();
  }
  if (popupEntries.length) return;
  if (pageState.popupOpener instanceof HTMLElement) pageState.popupOpener.focus();
  pageState.popupOpener = undefined;
}

/** @param {MirrorUpdate} changes */
export function updateControls({ changed, order, scale, pointing }) {
  if (root.style.getPropertyValue('--scale') !== String(scale)) {
    root.style.setProperty('--scale', String(scale));
    root.style.fontSize = `${Math.max(16, 15 * scale)}px`; // Under 16, an iPhone zooms in on a field.
  }
  canvas.style.cursor = pointing ? 'pointer' : '';
  for (const control of changed) {
    const previous = elementsById.get(control.id);
    const entry = {
      element: previous?.control.role === control.role ? previous.element : createElement(control),
      control,
    };
    if (previous && previous.element !== entry.element) previous.element.replaceWith(entry.element);
    elementsById.set(control.id, entry);
    updateElement(entry);
  }
  if (!order) return;
  reorderElements(order);
  updatePopupFocus();
}

/** @param {Record<string, string>} facts */
export function setFacts(facts) {
  diagnostics.facts = facts;
}

/**
 * Stops the propagation of keys that the focused element handles.
 * @param {KeyboardEvent} event
 */
function handleKeyDown(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const { role, id = '' } = target.dataset;
  if (role === 'field') {
    event.stopPropagation();
    if (event.key === 'Escape')
      /** @type {HTMLInputElement} */ (target).value = elementsById.get(id)?.control.text ?? '';
    if (event.key === 'Enter' || event.key === 'Escape') target.blur();
  } else if (role === 'slider' ? /^(Arrow|Home|End)/.test(event.key) : event.key === ' ') {
    event.stopPropagation();
  } else if (pageState.popupOpener && /^Arrow(Up|Down)$/.test(event.key)) {
    event.preventDefault();
    const items = /** @type {HTMLElement[]} */ ([
      ...root.querySelectorAll(':is(button, input):enabled:not([inert])'),
    ]);
    items.at((items.indexOf(target) + (event.key === 'ArrowDown' ? 1 : -1)) % items.length)?.focus();
  }
}

export function start() {
  root.addEventListener('keydown', handleKeyDown);
  // A button that receives pointer events directly still gets its highlight and its tooltip from the canvas.
  root.addEventListener('mousemove', ({ target, clientX, clientY }) => {
    if (target instanceof HTMLButtonElement)
      canvas.dispatchEvent(new MouseEvent('mousemove', { clientX, clientY }));
  });
  // SDL prevents the default action, so the browser would neither blur a field nor focus an iframe.
  canvas.addEventListener('pointerdown', () => {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    window.focus();
  });
}
