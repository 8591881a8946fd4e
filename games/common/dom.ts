/** Makes an element. Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export function button(className: string, onClick: () => void, ...children: (Node | string)[]): HTMLButtonElement {
  const made = element("button", className, ...children);
  made.type = "button";
  made.addEventListener("click", onClick);
  // Browsers make no click of a tap while another finger is down, so taps are recognised here.
  let isPressed = false;
  made.addEventListener("pointerdown", () => {
    isPressed = true;
  });
  made.addEventListener("pointercancel", () => {
    isPressed = false;
  });
  made.addEventListener("touchend", (event) => {
    const isOver = ({ clientX, clientY }: Touch): boolean => made.contains(document.elementFromPoint(clientX, clientY));
    if (!isPressed || ![...event.changedTouches].some(isOver)) return;
    // This stops the click that a lone finger would make as well.
    if (event.cancelable) event.preventDefault();
    onClick();
  });
  return made;
}

/** Leaves the page alone when the text is the same, so that it is cheap to call every frame. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}
