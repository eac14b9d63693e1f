/** Reports each move of a drag by mouse, pen or finger, as shares of the element's width and height. */
export function onDrag(element: HTMLElement, listener: (right: number, up: number) => void): void {
  let last: PointerEvent;
  element.style.cursor = 'grab';
  element.addEventListener('pointerdown', (event) => {
    if (!event.isPrimary) return;
    element.setPointerCapture(event.pointerId);
    last = event;
  });
  element.addEventListener('pointermove', (event) => {
    if (!event.isPrimary || !element.hasPointerCapture(event.pointerId)) return;
    listener((event.x - last.x) / element.clientWidth, (last.y - event.y) / element.clientHeight);
    last = event;
  });
}
