import type { Rectangle } from 'electron';
import { z } from 'zod';
import type { StateFile } from '../platform/state.ts';

export const MIN_SIZE = { width: 900, height: 600 };
const FIRST_SIZE = { width: 1280, height: 820 };
/** How much of a window's top edge must be on a display for it to be dragged. */
const GRIP = { width: 100, height: 30 };

const schema = z.object({
  bounds: z
    .object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() })
    .optional(),
  maximized: z.boolean().default(false),
});

export const windowFile: StateFile<z.infer<typeof schema>> = { name: 'window', version: 1, schema };

function canBeGripped(bounds: Rectangle, area: Rectangle): boolean {
  const shared = Math.min(bounds.x + bounds.width, area.x + area.width) - Math.max(bounds.x, area.x);
  return (
    shared >= GRIP.width && bounds.y >= area.y - GRIP.height && bounds.y + GRIP.height <= area.y + area.height
  );
}

/** Where the window was, unless that display has gone. With no `x` and `y`, Electron centres it. */
export function placeWindow(
  saved: Rectangle | undefined,
  primary: Rectangle,
  areas: Rectangle[],
): Partial<Rectangle> {
  if (saved && areas.some((area) => canBeGripped(saved, area))) return saved;
  const { width, height } = saved ?? FIRST_SIZE;
  return { width: Math.min(width, primary.width), height: Math.min(height, primary.height) };
}
