-- AlterTable
ALTER TABLE "User" ADD COLUMN     "subject" TEXT;

-- CreateTable
CREATE TABLE "PasswordTries" (
    "id" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "since" TIMESTAMPTZ(3) NOT NULL,

    CONSTRAINT "PasswordTries_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_subject_key" ON "User"("subject");
