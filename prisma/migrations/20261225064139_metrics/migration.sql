-- CreateTable
CREATE TABLE "MetricTally" (
    "span" TEXT NOT NULL,
    "at" TIMESTAMPTZ(3) NOT NULL,
    "service" TEXT NOT NULL,
    "persona" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "actions" INTEGER NOT NULL,
    "executes" INTEGER NOT NULL,
    "asks" INTEGER NOT NULL,
    "refuses" INTEGER NOT NULL,
    "approved" INTEGER NOT NULL,
    "denied" INTEGER NOT NULL,
    "answered" INTEGER NOT NULL,
    "expired" INTEGER NOT NULL,
    "cancelled" INTEGER NOT NULL,
    "edited" INTEGER NOT NULL,
    "opened" INTEGER NOT NULL,
    "hasty" INTEGER NOT NULL,
    "repeats" INTEGER NOT NULL,
    "spared" INTEGER NOT NULL,
    "wouldAsk" INTEGER NOT NULL,
    "wouldRefuse" INTEGER NOT NULL,
    "runs" INTEGER NOT NULL,
    "ranOut" INTEGER NOT NULL,
    "foundWrong" INTEGER NOT NULL,
    "needed" INTEGER NOT NULL,
    "misses" INTEGER NOT NULL,
    "harmless" INTEGER NOT NULL,
    "needless" INTEGER NOT NULL,
    "neededWeight" DOUBLE PRECISION NOT NULL,
    "missesWeight" DOUBLE PRECISION NOT NULL,
    "harmlessWeight" DOUBLE PRECISION NOT NULL,
    "needlessWeight" DOUBLE PRECISION NOT NULL,
    "blockedMs" DOUBLE PRECISION NOT NULL,
    "chargedCents" DOUBLE PRECISION NOT NULL,
    "exposureCents" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "MetricTally_pkey" PRIMARY KEY ("span","at","service","persona","agent")
);

-- CreateTable
CREATE TABLE "MetricAsk" (
    "at" TIMESTAMPTZ(3) NOT NULL,
    "seq" BIGINT NOT NULL,
    "service" TEXT NOT NULL,
    "persona" TEXT NOT NULL,
    "agent" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "repeat" BOOLEAN NOT NULL,
    "response" TEXT,
    "reviewer" TEXT,
    "waitMs" DOUBLE PRECISION,

    CONSTRAINT "MetricAsk_pkey" PRIMARY KEY ("at","seq")
);

-- CreateTable
CREATE TABLE "MetricStale" (
    "hour" TIMESTAMPTZ(3) NOT NULL,
    "writer" TEXT NOT NULL,

    CONSTRAINT "MetricStale_pkey" PRIMARY KEY ("hour","writer")
);

-- Hand-written: a change to an action, its ledger entry or its spot check marks the action's hour as stale.
-- The last five minutes are never tallied, so routing skips these triggers.
CREATE FUNCTION mark_metrics_stale(submitted timestamptz) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO "MetricStale" (hour, writer)
  SELECT date_bin('1 hour', submitted, timestamptz 'epoch'), txid_current() || '@' || extract(epoch FROM now())
  WHERE submitted IS NOT NULL
  ON CONFLICT DO NOTHING;
END $$;

CREATE FUNCTION action_stales_metrics() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP <> 'INSERT' THEN PERFORM mark_metrics_stale(OLD."createdAt"); END IF;
  IF TG_OP <> 'DELETE' THEN PERFORM mark_metrics_stale(NEW."createdAt"); END IF;
  RETURN NULL;
END $$;

CREATE FUNCTION attachment_stales_metrics() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM mark_metrics_stale((SELECT "createdAt" FROM "Action" WHERE id = coalesce(NEW."actionId", OLD."actionId")));
  RETURN NULL;
END $$;

CREATE TRIGGER "Action_added_metrics" AFTER INSERT ON "Action" FOR EACH ROW
  WHEN (NEW."createdAt" < clock_timestamp() - interval '5 minutes') EXECUTE FUNCTION action_stales_metrics();
CREATE TRIGGER "Action_changed_metrics" AFTER UPDATE OF "createdAt", status, "settledAt", "openedAt" ON "Action" FOR EACH ROW
  WHEN (least(OLD."createdAt", NEW."createdAt") < clock_timestamp() - interval '5 minutes') EXECUTE FUNCTION action_stales_metrics();
CREATE TRIGGER "Action_removed_metrics" AFTER DELETE ON "Action" FOR EACH ROW EXECUTE FUNCTION action_stales_metrics();
CREATE TRIGGER "LedgerEntry_added_metrics" AFTER INSERT ON "LedgerEntry" FOR EACH ROW
  WHEN (NEW."changedAt" IS NOT NULL OR NEW.at < clock_timestamp() - interval '5 minutes') EXECUTE FUNCTION attachment_stales_metrics();
CREATE TRIGGER "LedgerEntry_changed_metrics" AFTER UPDATE OF state, held, exposure OR DELETE ON "LedgerEntry" FOR EACH ROW
  EXECUTE FUNCTION attachment_stales_metrics();
CREATE TRIGGER "SpotCheck_metrics" AFTER INSERT OR UPDATE OR DELETE ON "SpotCheck" FOR EACH ROW
  EXECUTE FUNCTION attachment_stales_metrics();
