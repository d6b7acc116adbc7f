<%@ page import="java.util.*" %>
<%
  // Every visitor is new, and leaves a cart that stays until the session expires.
  session.setMaxInactiveInterval(1);
  List<String> cart = new ArrayList<>();
  for (int item = 0; item < 200; item++) cart.add(session.getId() + " item " + item);
  session.setAttribute("cart", cart);
  for (String item : cart) out.println("<li>" + item.toUpperCase(Locale.ROOT).replace(' ', '-') + "</li>");
%>
