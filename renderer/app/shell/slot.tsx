import { Component, type ReactNode } from 'react';
import { useFeatures } from '../feature.ts';

interface BoundaryProps {
  fallback?(retry: () => void): ReactNode;
  children: ReactNode;
}

/** Keeps a fault in one part from blanking the whole window. */
export class Boundary extends Component<BoundaryProps, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    return this.state.failed
      ? this.props.fallback?.(() => this.setState({ failed: false }))
      : this.props.children;
  }
}

/** What every feature puts in one place of the window. */
export function Slot({ name }: { name: 'SidebarHeader' | 'Banner' | 'Overlay' }): ReactNode {
  return useFeatures().map(({ [name]: Part }, index) =>
    Part ? (
      <Boundary key={index}>
        <Part />
      </Boundary>
    ) : null,
  );
}
