import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Holds what must be in view together: the score, the field and the controls. It tells the style how far down the page
 * it starts, and the field shrinks to the height that is left.
 */
export function Stage({ children }: { children: ComponentChildren }): VNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const stage = ref.current as HTMLElement;
    const measure = (): void => stage.style.setProperty("--above", `${stage.getBoundingClientRect().top + scrollY}px`);
    // Measuring may resize the page, which an observer must not do from inside its own call.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(document.body);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={ref} class="stage">
      {children}
    </div>
  );
}
