import { createContext, use, useSyncExternalStore } from 'react';
import type { Look } from '../../text/paint.ts';
import type { Frame } from '../frame.ts';

/** The store that the components read. */
export interface FrameSource {
  subscribe: (listener: () => void) => () => void;
  current: () => Frame;
}

export const FrameContext = createContext<FrameSource | undefined>(undefined);
export const LookContext = createContext<Look>({ style: 'colour', ascii: false });

/** A part of the current frame. The component is drawn again when that part changes. */
export function useFrame<Part>(select: (frame: Frame) => Part): Part {
  const { subscribe, current } = use(FrameContext)!;
  return useSyncExternalStore(subscribe, () => select(current()));
}
