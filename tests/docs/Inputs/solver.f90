subroutine axpy(n, a, x, y)
  integer :: n
  real :: a, x(n), y(n)
  y = a * x + y
end
