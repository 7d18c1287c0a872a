import type { ReactNode } from 'react';
import { hintsRow } from '../rows/hints.ts';
import { useFrame } from './context.ts';
import { Bar } from './lines.tsx';

export function Footer(): ReactNode {
  const footer = useFrame((frame) => frame.footer);
  return <Bar>{() => footer.map(hintsRow)}</Bar>;
}
