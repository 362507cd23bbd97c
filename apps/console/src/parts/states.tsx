import type { MutationStatus, UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { explain, reveal } from "../words/text.ts";

export function Busy({ children = "Loading…" }: { children?: ReactNode }): ReactNode {
  return (
    <p className="quiet" role="status">
      {children}
    </p>
  );
}

export function Failure({ error, retry }: { error: unknown; retry?(): void }): ReactNode {
  return (
    <div className="note bad" role="alert">
      <p>{reveal(explain(error))}</p>
      {retry && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

/** The first failure among queries that fill one list, with a way to try them all again. */
export function Unread({ queries }: { queries: readonly UseQueryResult<unknown>[] }): ReactNode {
  const failed = queries.filter(({ error }) => error);
  const retry = (): void => void Promise.all(failed.map(({ refetch }) => refetch()));
  return failed[0] && <Failure error={failed[0].error} retry={retry} />;
}

export function Empty({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      <p className="quiet">{children}</p>
    </div>
  );
}

/** A query's data once it is there. If reading it again fails, the failure stands above what was last read. */
export function Loaded<Data>(props: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const { data, error, refetch, isPlaceholderData } = props.query;
  const isLoading = !error && (data === undefined || isPlaceholderData);
  return (
    <>
      {error && <Failure error={error} retry={() => void refetch()} />}
      {isLoading ? <Busy /> : data !== undefined && props.children(data)}
    </>
  );
}

/** How something that was handed to the wallet is getting on. */
export function Progress({ status, error }: { status: MutationStatus; error: unknown }): ReactNode {
  if (status === "error") return <Failure error={error} />;
  if (status === "pending") return <Busy>Waiting for your wallet…</Busy>;
  return status === "success" && <Busy>Sent. This page changes once it is on chain.</Busy>;
}
