using System;

namespace Vistalod
{
    /// <summary>A call was refused, and changed nothing.</summary>
    public sealed class VistaException : Exception
    {
        public Status Status { get; }

        internal VistaException(Status status, string message) : base(message) { Status = status; }
    }
}
